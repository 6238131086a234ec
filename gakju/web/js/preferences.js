// What the browser remembers. Where storage is blocked, a choice lasts until the page is closed.

function remembered(storage) {
  const unsaved = new Map();
  return {
    get(name) {
      try {
        return window[storage].getItem(`gakju.${name}`);
      } catch {
        return unsaved.get(name) ?? null;
      }
    },
    set(name, value) {
      try {
        window[storage].setItem(`gakju.${name}`, value);
      } catch {
        unsaved.set(name, value);
      }
    },
    clear() {
      try {
        window[storage].clear();
      } catch {
        unsaved.clear();
      }
    },
  };
}

export const inBrowser = remembered("localStorage");
export const inTab = remembered("sessionStorage");
