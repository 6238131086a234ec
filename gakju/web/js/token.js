// Asks for the user's key or the server's token, and keeps it for as long as the tab is open.

import { byId } from "./dom.js";
import { t } from "./language.js";
import { inTab } from "./preferences.js";
import { emit } from "./state.js";

// Anything else cannot be sent in a header: a token typed with the Korean keyboard on, say.
const SENDABLE = /^[\x20-\x7e]+$/;

let asking = null;

export const hasToken = () => Boolean(inTab.get("token"));

export const keepToken = (token) => inTab.set("token", token);

export function tokenHeader() {
  const token = inTab.get("token");
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/** Requests that are refused together wait for one dialog. */
export function askForToken() {
  asking ??= new Promise((resolve) => {
    const [dialog, input, error] = ["token-dialog", "token", "token-error"].map(byId);
    error.textContent = hasToken() ? t("wrongToken") : "";
    dialog.oncancel = (event) => event.preventDefault();
    dialog.onclose = () => asking && !dialog.open && dialog.showModal();
    dialog.onsubmit = (event) => {
      event.preventDefault();
      if (!SENDABLE.test(input.value.trim())) {
        error.textContent = t("wrongToken");
        return input.select();
      }
      keepToken(input.value.trim());
      input.value = "";
      asking = null;
      dialog.close();
      resolve();
      emit("token");
    };
    dialog.showModal();
  });
  return asking;
}
