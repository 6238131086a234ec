// Builds elements. A string only ever becomes a text node or an attribute's value, never markup.

const SVG = "http://www.w3.org/2000/svg";

// Strokes on a grid of 20 by 20.
const ICONS = {
  alert: "M10 3 2.5 16.5h15zM10 8.5v3.5M10 14.3v.01",
  calendar: "M3.5 5h13v11.5h-13zM3.5 8.5h13M7 3v3M13 3v3",
  chart: "M4 16.5v-6M10 16.5v-13M16 16.5v-9",
  check: "m4 10.5 4 4 8-9",
  close: "m5 5 10 10M15 5 5 15",
  columns: "M3 4h14v12H3zM10 4v12",
  contrast: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14v14M10 7h6M10 10h7M10 13h6",
  copy: "M7.5 7.5h9v9h-9zM12.5 4.5v-1h-9v9h1",
  dash: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M7 10h6",
  download: "M10 3v10M6 9l4 4 4-4M4 16.5h12",
  file: "M5 2.5h6.5l4 4v11H5zM11 2.5V7h4.5",
  globe: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14c-4 4-4 10 0 14 4-4 4-10 0-14M3 10h14",
  left: "m12 5-5 5 5 5",
  menu: "M3.5 5.5h13M3.5 10h13M3.5 14.5h13",
  minus: "M4.5 10h11",
  pencil: "m3.5 16.5 1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  plus: "M10 4.5v11M4.5 10h11",
  quote: "M8.5 10h-5V5h5v5c0 3-1.5 4.5-4 5M16.5 10h-5V5h5v5c0 3-1.5 4.5-4 5",
  right: "m8 5 5 5-5 5",
  send: "M10 16V4M5 9l5-5 5 5",
  stop: "M6 6h8v8H6z",
  thumb: "M6.5 9v7.5h-3V9h3l3-6c1.5 0 2.2 1 2 2.5L11 8h5.5l-1.5 8.5H6.5",
  trash: "M4 5.5h12M8 5.5v-2h4v2M5.5 5.5l.7 11h7.6l.7-11",
};

export const byId = (id) => document.getElementById(id);

/** `el("p.note", { title }, ...children)`. Keys that start with "on" are listeners; null and false are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces the children, leaving out the falsy ones. Keyboard focus stays on the element with the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return element;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

export function button(selector, onclick, ...children) {
  return el(`button${selector}`, { type: "button", onclick }, children);
}

export function iconButton(name, label, onclick, attributes = {}) {
  const named = { type: "button", title: label, "aria-label": label, onclick };
  return el("button.icon-button", { ...named, ...attributes }, icon(name));
}

/** A <select>'s options, from pairs of a value and its words. */
export const options = (choices, selected) =>
  choices.map(([value, words]) => el("option", { value, selected: value === selected }, words));

/** An arrow. With nowhere to go it is not `disabled`, which would drop the keyboard's focus. */
export function stepButton(direction, label, canStep, onStep) {
  const attributes = { "data-key": direction, "aria-disabled": String(!canStep) };
  return iconButton(direction, label, () => canStep && onStep(), attributes);
}

/** A link that opens in a new tab, or plain text when the address is not http(s). */
export function webLink(url, ...children) {
  if (!/^https?:\/\//i.test(url ?? "")) return el("span", {}, children);
  return el("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, children);
}

/** Has a screen reader say this. */
export function announce(text) {
  byId("announcer").textContent = text;
}
