// Draws an answer's text, with its footnote marks, tables and figures.

import { button, el } from "../dom.js";
import { languageOf, t } from "../language.js";
import { findDocument, state } from "../state.js";
import { figureImage } from "../viewer/images.js";
import { showCitation, showDocument } from "../viewer/viewer.js";
import { parseAnswer, withoutLabels } from "./markdown.js";
import { isFigure, pagesOf, placeOf, titleOf } from "./places.js";

/** A draft has no citations yet, so its marks lead nowhere. */
export function answerBody(markdown, turn) {
  const blocks = withoutLabels(parseAnswer(markdown));
  const figuresShown = new Set();
  const content = blocks.map((block) => {
    const figures = citationsIn(block, turn).filter((cited) => isFigure(cited) && !figuresShown.has(cited.chunk_id));
    for (const cited of figures) figuresShown.add(cited.chunk_id);
    return [drawBlock(block, turn), [...new Map(figures.map((f) => [f.chunk_id, f])).values()].map(drawFigure)];
  });
  return el("div.prose", { lang: languageOf(turn.question) }, content);
}

export function footnoteMark(turn, n) {
  const citation = turn.citation(n);
  if (!citation) return el("span.mark", {}, String(n));
  const where = [placeOf(citation) || titleOf(citation), pagesOf(citation)].filter(Boolean).join(", ");
  const attributes = {
    type: "button",
    title: where,
    "aria-label": `${t("footnote", n)}: ${where}`,
    "aria-current": turn.openFootnote === n && "true",
    "data-footnote": n,
    onclick: () => showCitation(turn, n),
  };
  return el(citation.kind === "web" ? "button.mark.web" : "button.mark", attributes, String(n));
}

function citationsIn(block, turn) {
  if (block.type === "quote") return block.blocks.flatMap((inner) => citationsIn(inner, turn));
  const spans = block.spans ?? (block.items ?? block.rows).flat(2);
  return spans.map((span) => span.type === "footnote" && turn.citation(span.n)).filter(Boolean);
}

function drawBlock(block, turn) {
  const draw = (spans) => drawSpans(spans, turn);
  const web = citationsIn(block, turn).some((citation) => citation.kind === "web") ? ".from-web" : "";
  switch (block.type) {
    case "heading":
      return el("h3", {}, draw(block.spans));
    case "quote":
      return el(`blockquote${web}`, {}, block.blocks.map((inner) => drawBlock(inner, turn)));
    case "list":
      return el("ul", {}, block.items.map((item) => el("li", {}, draw(item))));
    case "table":
      return table(block.rows.map((row) => row.map(draw)));
    default:
      return el(`p${web}${block.spans[0].type === "em" ? ".note" : ""}`, {}, draw(block.spans));
  }
}

/** Rows of cells' contents; the first row is the heading. A wide table scrolls, by keyboard too. */
export function table([head, ...rows]) {
  const heading = el("thead", {}, el("tr", {}, head.map((cell) => el("th", { scope: "col" }, cell))));
  const body = el("tbody", {}, rows.map((row) => el("tr", {}, row.map((cell) => el("td", {}, cell)))));
  return el("div.table", {}, el("table", {}, heading, body));
}

/** Marks are tied to the word before them, so that none starts a line alone. */
function drawSpans(spans, turn) {
  const nodes = [];
  let tie = null;
  for (const span of spans) {
    if (span.type !== "footnote") {
      nodes.push(drawSpan(span, turn));
      tie = null;
      continue;
    }
    if (!tie) {
      const before = typeof nodes.at(-1) === "string" ? nodes.pop() : "";
      const [, rest, word] = /^(.*?)(\S{0,12})$/su.exec(before);
      nodes.push(rest, (tie = el("span.tied", {}, word)));
    }
    tie.append(footnoteMark(turn, span.n));
  }
  return nodes;
}

function drawSpan(span, turn) {
  switch (span.type) {
    case "strong":
    case "em":
      return el(span.type, {}, drawSpans(span.spans, turn));
    case "label":
      return drawLabel(span);
    case "predicate":
      return el("span.predicate", {}, `→ ${span.text} →`);
    case "confidence":
      return el("small", {}, t("confidence", span.text));
    default:
      return span.text;
  }
}

/** A place that a declined answer names. It opens when exactly one document has that title. */
function drawLabel({ kind, text }) {
  if (kind === "Chunk") return null;
  const [, place, page] = /^(.*?)(?:, p\.(\d+)(?:-\d+)?)?$/s.exec(text);
  const inLabel = (title) => title.replaceAll("[", "(").replaceAll("]", ")");
  const docs = state.documents.filter((doc) => `${place}, `.startsWith(`${inLabel(doc.title)}, `));
  const words = page ? `${place} · ${t("page", page)}` : place;
  if (kind !== "Source" || !page || docs.length !== 1 || !docs[0].pages) return words;
  return button(".link", () => showDocument(docs[0], { page: Number(page) }), words);
}

function drawFigure(citation) {
  const doc = findDocument(citation.doc_id);
  const [box] = citation.boxes;
  return doc?.pages && box && el("figure", {}, figureImage(doc, box, citation.quote));
}
