// Whose terms a turn was put to, and the choices when that has to be asked.

import { contractInWords } from "../contract.js";
import { nameOf } from "../documents.js";
import { button, el, icon } from "../dom.js";
import { dotted, languageOf, t } from "../language.js";
import { findSource } from "../state.js";
import { titleOf } from "./places.js";

const NAMED_UP_TO = 3;
// The reply that the server reads as a wish to compare the choices, in the language of its question.
const ALL = { ko: "전부", en: "all" };

/** The documents and the contract in one line. Empty for a greeting, and for a turn that 0.1.0 stored. */
export function scopeInWords({ scope, citations, clarification }) {
  if (!scope || clarification) return "";
  const names = scope.sources.map((source) => {
    const [doc, cited] = [findSource(source), citations.find((citation) => citation.source === source)];
    return cited ? titleOf(cited) : doc ? nameOf(doc) : source;
  });
  const isListed = scope.reason !== "collection" || names.length === 1;
  const some = names.length > NAMED_UP_TO ? t("someDocuments", names[0], names.length - 1) : names.join(", ");
  return dotted(isListed ? some : names.length && t("documentCount", names.length), contractInWords(scope));
}

/** After a choice's button it is the question that was waiting, since the line under it names the choice. */
export function headlineOf({ question, answer }) {
  const labels = answer?.scope?.sources.map((source) => findSource(source)?.label) ?? [];
  return ([...labels, ...Object.values(ALL)].includes(question) && answer?.scope?.question) || question;
}

/** With a follow-up, or a typed reply to a question back, also the whole question that it was read as. */
export function scopeLine(answer, question) {
  const words = scopeInWords(answer);
  const read = words && answer.scope.question;
  const isReworded = read && read.split(/\s+/).some((word) => !question.includes(word));
  const reading = isReworded && el("span.reading", {}, t("readAs", read));
  return words && el("p.asked", {}, icon("file"), el("span", {}, el("span.unseen", {}, t("asked")), words, reading));
}

/** Only the latest turn's question is still waiting for its reply. */
export function choices({ question, choices: offered }, isWaiting, ask) {
  const language = languageOf(question);
  const offer = (words, reply) =>
    el(
      "li",
      {},
      button("", () => ask(reply), words, icon("right")),
    );
  const items = [...offered.map(({ label }) => offer(label, label)), offer(t("compareAll"), ALL[language])];
  const legend = el("legend", { lang: language }, question);
  return el("fieldset.choices", { disabled: !isWaiting }, legend, el("ul.examples", {}, items));
}
