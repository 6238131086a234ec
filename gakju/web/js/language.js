// The interface's words, in the reader's language.

import { byId } from "./dom.js";
import { inBrowser } from "./preferences.js";
import { emit } from "./state.js";
import en from "./words/en.js";
import ko from "./words/ko.js";

const WORDS = { ko, en };
const preferred = [inBrowser.get("language"), ...navigator.languages].map((tag) => tag?.split("-")[0]);
let language = preferred.find((code) => code in WORDS) ?? "en";

export function t(key, ...values) {
  const words = WORDS[language][key];
  return typeof words === "function" ? words(...values) : words;
}

const fromCode = (words, values) => (typeof words === "function" ? words(values) : words);

/**
 * A failure in the page's own words, with a remedy that the page has. For a code that says too little, those are the
 * words of `general`, and the server's sentence is the `detail`.
 */
export function failureOf({ error, code, values }, general = "general") {
  const words = t("errors")[code];
  return Object.assign(new Error(fromCode(words ?? t("errors")[general], values)), { detail: words ? null : error });
}

/** A warning, a step or a reason, by the `codes` that came with it. One with no code is shown as it came. */
export function fromServer(sentence, codes) {
  const { code, values } = codes?.[sentence] ?? {};
  return fromCode(t("notices")[code], values) ?? sentence;
}

/** For a `lang` attribute, by which browsers break lines and screen readers choose a voice. */
export const languageOf = (text) => (/[가-힣]/.test(text) ? "ko" : "en");

/** Lower case and no spaces, since Korean spacing varies from writer to writer. */
export const searchable = (text) => text.normalize("NFC").toLowerCase().replace(/\s+/g, "");

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function shortDate(iso) {
  const date = new Date(iso);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(language, today ? { timeStyle: "short" } : { month: "short", day: "numeric" });
}

export const dateAndTime = (iso) => new Date(iso).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });

export const numeral = (n) => n.toLocaleString(language);

export function startLanguage() {
  byId("language").addEventListener("click", () => {
    language = otherLanguage();
    inBrowser.set("language", language);
    translatePage();
    emit("language");
  });
  translatePage();
}

const otherLanguage = () => (language === "ko" ? "en" : "ko");

function translatePage() {
  const all = (name) => document.querySelectorAll(`[data-${name}]`);
  document.documentElement.lang = language;
  for (const element of all("text")) element.textContent = t(element.dataset.text);
  for (const element of all("placeholder")) element.placeholder = t(element.dataset.placeholder);
  for (const element of all("label")) {
    element.setAttribute("aria-label", t(element.dataset.label));
    if (element.matches("button")) element.title = t(element.dataset.label);
  }
  Object.assign(byId("language").lastChild, { lang: otherLanguage(), textContent: WORDS[otherLanguage()].name });
}
