// Labelled fields, and a dialog that holds a form.

import { button, el, fill } from "./dom.js";
import { t } from "./language.js";
import { errorWords } from "./notices.js";

export const field = (label, control, hint) =>
  el("label.labelled", {}, el("span", {}, label), control, hint && el("small", {}, hint));

export const tick = (label, attributes) =>
  el("label.tick", {}, el("input", { type: "checkbox", ...attributes }), label);

export const tickedValues = (element) => [...element.querySelectorAll("input:checked")].map((box) => box.value);

/**
 * `actions` maps each button's words to its work; the last is the form's own. The dialog closes when the work is done,
 * and stays, with what was typed, if it fails.
 */
export function formDialog(title, content, actions) {
  const problem = el("p.error", { role: "alert" });
  const run = async (work) => {
    try {
      await work();
      dialog.close();
    } catch (error) {
      fill(problem, errorWords(error));
    }
  };
  const others = Object.entries(actions);
  const [words, submit] = others.pop();
  const buttons = [
    others.map(([label, work]) => button(".button.quiet.apart", () => run(work), label)),
    button(".button", () => dialog.close(), t("cancel")),
    el("button.button.primary", {}, words),
  ];
  const onsubmit = (event) => {
    event.preventDefault();
    run(submit);
  };
  const form = el("form", { onsubmit }, el("h2", {}, title), content, problem, el("div.buttons", {}, buttons));
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  document.body.appendChild(dialog).showModal();
}
