// The box in which a question is typed.

import { contractInWords, editContract } from "./contract.js";
import { editionsOf, nameOf, productsOf } from "./documents.js";
import { byId } from "./dom.js";
import { t } from "./language.js";
import { showSidebar } from "./panels.js";
import { chosenDocuments, chosenSources, on, state } from "./state.js";

const [form, box, send, stop] = ["ask", "question", "send", "stop"].map(byId);

export function startQuestion({ onAsk, onStop }) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const question = box.value.trim();
    if (!question || send.hidden) return;
    box.value = "";
    fit();
    // The keyboard on a touch screen would cover the answer.
    if (matchMedia("(pointer: coarse)").matches) box.blur();
    onAsk(question);
  });
  box.addEventListener("input", fit);
  box.addEventListener("keydown", (event) => {
    // The Enter that completes a Korean syllable is not a wish to send. Safari marks it only by its key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  });
  // Stop takes Send's place, so the second click of a double click lands on it.
  stop.addEventListener("click", (event) => event.detail < 2 && onStop());
  byId("contract").addEventListener("click", editContract);
  byId("skip").addEventListener("click", () => box.focus());
  byId("scope").addEventListener("click", () => showSidebar(byId("documents").querySelector("input")));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("textarea, input:not([type=checkbox])")) return;
    event.preventDefault();
    box.focus();
  });
  on("documents chosen contract language", draw);
}

export function setBusy(busy) {
  const hadFocus = [send, stop].includes(document.activeElement);
  send.hidden = busy;
  stop.hidden = !busy;
  if (hadFocus) (busy ? stop : send).focus();
}

export function questionSettings() {
  const sources = state.chosen.size ? chosenSources() : undefined;
  return { filter: { sources, ...state.contract }, allowWeb: byId("allow-web").checked };
}

/** Returns a refused question to the box to be mended, unless another is being typed there. */
export function putBack(question) {
  if (box.value) return false;
  box.value = question;
  fit();
  return true;
}

function fit() {
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight}px`;
}

function draw() {
  form.hidden = byId("skip").hidden = !state.documents.length;
  if (!state.server) return;
  const chosen = productsOf(state.documents.length === 1 ? state.documents : chosenDocuments());
  const name = (editions) =>
    editions.length < editionsOf(editions[0]).length ? nameOf(editions[0]) : editions[0].label;
  const scope = chosen.length ? t("someDocuments", name(chosen[0]), chosen.length - 1) : null;
  byId("scope").lastChild.textContent = scope ?? t("allDocuments", state.documents.length);
  const contract = contractInWords(state.contract);
  byId("contract").lastChild.textContent = byId("contract").title = contract || t("contract");
  byId("contract").classList.toggle("set", Boolean(contract));
  byId("web").hidden = !state.server.web_search;
  byId("mode").textContent = state.server.mode === "llm" ? t("withModel", state.server.model) : t("withoutModel");
}
