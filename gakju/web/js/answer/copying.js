// An answer as plain text for a mail or a call record, with its citations and its caveats.

import { el } from "../dom.js";
import { t } from "../language.js";
import { parseAnswer, withoutLabels } from "./markdown.js";
import { doubtOf, pagesOf, placeOf, plainQuote, predicateInWords, titleOf } from "./places.js";
import { headlineOf, scopeInWords } from "./scope.js";

export async function copyAnswer(turn, standing) {
  const [{ answer, warnings }, question] = [turn, headlineOf(turn)];
  const blocks = withoutLabels(parseAnswer(answer.final_answer)).map(blockText);
  const notes = answer.citations.map((citation) => footnoteText(citation, answer.mode === "llm"));
  const parts = [
    standing ? `${question}\n(${standing})` : question,
    scopeInWords(answer) && `${t("asked")}${scopeInWords(answer)}`,
    ...warnings.map((warning) => `※ ${warning}`),
    ...blocks,
    notes.length && [t("footnotes"), ...notes].join("\n"),
  ];
  await writeClipboard(parts.filter(Boolean).join("\n\n"));
}

function blockText(block) {
  if (block.type === "quote") return block.blocks.map(blockText).join("\n");
  if (block.type === "list") return block.items.map((item) => `- ${spansText(item)}`).join("\n");
  if (block.type === "table") return block.rows.map((row) => row.map(spansText).join("\t")).join("\n");
  return `${block.type === "heading" ? "■ " : ""}${spansText(block.spans)}`;
}

export const spansText = (spans) => spans.map(spanText).join("");

function spanText(span) {
  if (span.spans) return spansText(span.spans);
  if (span.type === "footnote") return `[${span.n}]`;
  if (span.type === "predicate") return `→ ${predicateInWords(span.text)} →`;
  if (span.type === "confidence") return Number(span.text) < 1 ? `(${t("confidence", span.text)})` : "";
  return span.kind === "Chunk" ? "" : span.text;
}

/** With no model the answer is the quotes, so they are not given twice. */
function footnoteText(citation, withQuote) {
  const web = citation.kind === "web";
  const where = [web && t("web"), titleOf(citation), placeOf(citation), pagesOf(citation), web && citation.url];
  const quote = withQuote && citation.quote ? `\n    “${plainQuote(citation.quote).replaceAll("\n", " ")}”` : "";
  return `[${citation.n}] ${[...where, doubtOf(citation)].filter(Boolean).join(", ")}${quote}`;
}

async function writeClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page served over plain HTTP, as on an office network, has only the old way.
  const focused = document.activeElement;
  const holder = document.body.appendChild(el("textarea.unseen", {}, text));
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused.focus();
  if (!copied) throw new Error("The browser refused to copy.");
}
