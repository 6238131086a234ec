// The box in which a question is typed.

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
  stop.addEventListener("click", onStop);
  byId("skip").addEventListener("click", () => box.focus());
  byId("scope").addEventListener("click", () => showSidebar(byId("documents").querySelector("input")));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
    if (event.target.matches("textarea, input:not([type=checkbox])")) return;
    event.preventDefault();
    box.focus();
  });
  on("documents chosen language", draw);
}

export function setBusy(busy) {
  const hadFocus = [send, stop].includes(document.activeElement);
  send.hidden = busy;
  stop.hidden = !busy;
  if (hadFocus) (busy ? stop : send).focus();
}

export function questionSettings() {
  return { sources: chosenSources(), allowWeb: byId("allow-web").checked };
}

function fit() {
  box.style.height = "";
  if (box.value) box.style.height = `${box.scrollHeight}px`;
}

function draw() {
  form.hidden = byId("skip").hidden = !state.documents.length;
  if (!state.server) return;
  const chosen = state.documents.length === 1 ? state.documents : chosenDocuments();
  const scope = chosen.length ? t("someDocuments", chosen[0].title, chosen.length - 1) : null;
  byId("scope").lastChild.textContent = scope ?? t("allDocuments", state.documents.length);
  byId("web").hidden = !state.server.web_search;
  byId("mode").textContent = state.server.mode === "llm" ? t("withModel", state.server.model) : t("withoutModel");
}
