// Light or dark: the system's choice, until the user makes another.

import { byId } from "./dom.js";
import { t } from "./language.js";
import { inBrowser } from "./preferences.js";
import { on } from "./state.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = () => (systemIsDark.matches ? "dark" : "light");
const otherTheme = () => ((inBrowser.get("theme") || systemTheme()) === "dark" ? "light" : "dark");

export function startTheme() {
  byId("theme").addEventListener("click", () => {
    inBrowser.set("theme", otherTheme() === systemTheme() ? "" : otherTheme());
    apply();
  });
  systemIsDark.addEventListener("change", apply);
  on("language", apply);
  apply();
}

function apply() {
  document.documentElement.style.colorScheme = inBrowser.get("theme") ?? "";
  byId("theme").title = byId("theme").ariaLabel = t("themes")[otherTheme()];
}
