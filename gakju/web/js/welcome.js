// What stands in the conversation's place before the first question.

import { button, byId, el, fill, icon } from "./dom.js";
import { t } from "./language.js";
import { loadingLine } from "./notices.js";
import { chosenDocuments, hasRole, on, state } from "./state.js";
import { addSamples, pickFiles } from "./uploads.js";

// Offered only for the bundled samples: nobody knows what another document can answer.
const SAMPLE_QUESTIONS = {
  gureum_travel: [
    "휴대품이 파손되면 얼마까지 보상되나요?",
    "청약 철회는 며칠 안에 할 수 있나요?",
    "보험금을 청구할 때 어떤 서류가 필요한가요?",
  ],
  brisa_manual: ["How often should I replace the HEPA filter?"],
};

export function startWelcome(ask) {
  const draw = () => fill(byId("welcome"), state.server ? [headline(), nextStep(ask)] : loadingLine(t("connecting")));
  on("documents chosen language user", draw);
  draw();
}

function headline() {
  const [before, marked, after] = t("headline");
  const number = el("sup", { "aria-hidden": "true" }, "1");
  return [
    el("h2", {}, before, el("mark", {}, marked), after, number),
    el("p.promise", {}, number.cloneNode(true), t("promise")),
  ];
}

function nextStep(ask) {
  if (!state.documents.length) {
    if (!hasRole("editor")) return el("div.first-file", {}, icon("file"), el("p", {}, t("askAnEditor")));
    const buttons = [
      button(".button.primary", pickFiles, t("pickFile")),
      button(".button", addSamples, t("trySamples")),
    ];
    const kinds = el("small", {}, state.server.endings.join(" "));
    return el("div.first-file", {}, icon("file"), el("p", {}, t("firstFile")), el("div.buttons", {}, buttons), kinds);
  }
  const asked = chosenDocuments().length ? chosenDocuments() : state.documents;
  const questions = Object.entries(SAMPLE_QUESTIONS).flatMap(([docId, examples]) =>
    asked.some((doc) => doc.doc_id === docId) ? examples : [],
  );
  const offer = (question) => button("", () => ask(question), question, icon("right"));
  const items = questions.map((question) => el("li", {}, offer(question)));
  return items.length > 0 && el("ul.examples", { "aria-label": t("examples") }, items);
}
