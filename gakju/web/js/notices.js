// Tells of waits and failures, and asks before something is lost.

import { button, byId, el, fill, icon, iconButton } from "./dom.js";
import { languageOf, t } from "./language.js";

/** The server puts commands between backticks. */
export const withCode = (message) => message.split(/`([^`]+)`/).map((part, n) => (n % 2 ? el("code", {}, part) : part));

export const loadingLine = (words) => el("p.loading", {}, el("span.spinner"), words);

export const warningBox = (message) =>
  el("p.warning", {}, icon("alert"), el("span", { lang: languageOf(message) }, withCode(message)));

/** The server's own sentence is for whoever is asked to help, so it stands apart. */
export const errorWords = ({ message, detail }) => [
  message,
  detail && el("small.detail", { lang: "en" }, withCode(detail)),
];

export function errorBox(error, retry, ...more) {
  const again = retry && button(".button", retry, t("retry"));
  return el("div.error-box", {}, icon("alert"), el("p", {}, errorWords(error)), again, more);
}

/** Above the conversation, for a failure that has no place of its own. */
export function notify(error, retry) {
  fill(byId("notices"), errorBox(error, retry, iconButton("close", t("close"), clearNotice)));
}

export const clearNotice = () => fill(byId("notices"));

/** Resolves to the position of the choice that was made, or to -1. */
export function askUser(title, text, ...choices) {
  return new Promise((resolve) => {
    const labels = [t("cancel"), ...choices];
    const buttons = labels.map((label, n) =>
      button(n === choices.length ? ".button.primary" : ".button", () => dialog.close(n), label),
    );
    const onclose = () => {
      dialog.remove();
      resolve(Number(dialog.returnValue) - 1);
    };
    const content = [el("h2", {}, title), el("p", {}, text), el("div.buttons", {}, buttons)];
    const dialog = el("dialog", { "aria-label": title, onclose }, content);
    document.body.appendChild(dialog).showModal();
  });
}
