// Draws an answer's text, with its footnote marks, tables and figures.

import { citedDocument, mayHaveMoved, nameOf } from "../documents.js";
import { button, el } from "../dom.js";
import { dotted, languageOf, t } from "../language.js";
import { itemClass, table } from "../prose.js";
import { state } from "../state.js";
import { figureImage } from "../viewer/images.js";
import { showCitation, showDocument } from "../viewer/viewer.js";
import { spansText } from "./copying.js";
import { parseAnswer, withoutLabels } from "./markdown.js";
import { isFigure, pagesOf, placeOrTitleOf, titleOf } from "./places.js";

/** A draft has no citations yet, so its marks lead nowhere. */
export function answerBody(markdown, turn) {
  const blocks = withoutLabels(parseAnswer(markdown));
  const figuresShown = new Set();
  const isNewFigure = ({ chunk_id: id, category }) =>
    isFigure(category) && !figuresShown.has(id) && figuresShown.add(id);
  const content = blocks.map((block, index) => {
    if (block.type === "heading" && isRelationList(blocks[index + 1])) return null;
    if (isRelationList(block)) return foldedRelations(blocks[index - 1], block, turn);
    if (isCaption(index, blocks)) return el("p.caption", {}, drawSpans(block.spans, turn));
    if (isCaveat(block, blocks[index + 1])) return el("p.caveat", {}, drawSpans(block.spans, turn));
    if (isNotice(block, turn)) return el("p.notice", {}, drawSpans(block.spans, turn));
    if (isLeadIn(block, blocks[index + 1])) {
      return el("p.lead-in", {}, whoseTerms(block, blocks[index + 1], turn), drawSpans(block.spans, turn));
    }
    return [
      drawBlock(block, turn),
      citationsIn(block, turn)
        .filter(isNewFigure)
        .map((cited) => drawFigure(cited, turn)),
    ];
  });
  return el("div.prose", { lang: languageOf(turn.question) }, content);
}

/** Only the quotes, since the box's own label says what they are. They have no footnotes, so each keeps its source. */
export function previewBody(markdown, turn) {
  const quotes = parseAnswer(markdown).filter((block) => block.type === "quote");
  const content = quotes.map((quote) => drawBlock(quote, turn));
  return el("div.prose", { lang: languageOf(turn.question) }, content);
}

export function footnoteMark(turn, n) {
  const citation = turn.citation(n);
  if (!citation) return el("span.mark", {}, String(n));
  const where = [placeOrTitleOf(citation), pagesOf(citation)].filter(Boolean).join(", ");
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

/** Bold words that neither cite anything nor introduce a quote: a part not found, or sources that disagree. */
const isCaveat = (block, next) => isBold(block) && next?.type !== "quote";

/** Bold words that name a place, or stand over a list of cited entries, or over several at a section's start. */
function isCaption(index, blocks) {
  const [before, block, next] = [-1, 0, 1].map((step) => blocks[index + step]);
  if (!isBold(block) || !next || next.type === "quote") return false;
  if (block.wasLabelled) return true;
  if (next.type === "list") return footnotesIn(next).length > 0;
  return before?.type === "heading" && isCaption(index + 1, blocks);
}

const isBold = (block) => isUncited(block) && block.spans[0].type === "strong";

/** Which product or edition answers. It is set small, so that the answer's first lines stay in sight. */
const isNotice = (block, turn) => isUncited(block) && turn.answer?.scope?.notices.includes(spansText(block.spans));

const isLeadIn = (block, next) => isUncited(block) && next?.type === "quote";

/** Where several documents were asked, a quote's heading says whose it is. With one, the line under the question does. */
function whoseTerms(leadIn, quote, turn) {
  const [citation] = citationsIn(quote, turn);
  const isNamed = !citation?.doc_label || spansText(leadIn.spans).includes(citation.doc_label);
  return !isNamed && turn.answer.scope?.sources.length !== 1 && el("small.whose", {}, titleOf(citation));
}

const isUncited = (block) => block.type === "paragraph" && !footnotesIn(block).length;

const isRelationList = (block) => block?.items?.[0].some((span) => span.type === "predicate");

/** How the provisions are linked is background, so it waits to be asked for. */
function foldedRelations(heading, list, turn) {
  const summary = el("summary", {}, `${spansText(heading.spans)} · ${list.items.length}`);
  return el("details.relations", {}, summary, drawBlock(list, turn));
}

function footnotesIn(block) {
  if (block.type === "quote") return block.blocks.flatMap(footnotesIn);
  return (block.spans ?? (block.items ?? block.rows).flat(2)).filter((span) => span.type === "footnote");
}

const citationsIn = (block, turn) => footnotesIn(block).flatMap(({ n }) => turn.citation(n) ?? []);

function drawBlock(block, turn) {
  const draw = (spans) => drawSpans(spans, turn);
  const web = citationsIn(block, turn).some((citation) => citation.kind === "web") ? ".from-web" : "";
  switch (block.type) {
    case "heading":
      return el("h3", {}, draw(block.spans));
    case "quote":
      return el(`blockquote${web}`, {}, quotedRuns(block.blocks, turn));
    case "list":
      return el(
        "ul",
        {},
        block.items.map((item) => el(itemClass(item[0]?.text ?? "") ? "li.numbered" : "li", {}, draw(item))),
      );
    case "table":
      return table(block.rows.map((row) => row.map((cell) => drawCell(cell, turn))));
    default:
      return el(`p${web}${paragraphClass(block.spans[0])}`, {}, draw(block.spans));
  }
}

/** A footnote mark stands for all the lines since the one before, so they are tinted together when it is open. */
function quotedRuns(blocks, turn) {
  const runs = splitAfter(blocks, (block) => footnotesIn(block).length);
  return runs.map((run) =>
    el(
      "div.run",
      {},
      run.map((block) => drawBlock(block, turn)),
    ),
  );
}

/** A cell of a comparison holds several sentences. Each gets its own line. */
function drawCell(spans, turn) {
  const sentences = splitAfter(spans, (span, next) => span.type === "footnote" && next?.type !== "footnote");
  return sentences.map((sentence) => el("p", {}, drawSpans(sentence, turn)));
}

function splitAfter(items, isLast) {
  const groups = [[]];
  items.forEach((item, index) => {
    groups.at(-1).push(item);
    if (isLast(item, items[index + 1])) groups.push([]);
  });
  return groups.filter((group) => group.length);
}

const paragraphClass = (first) => (first.type === "em" ? ".note" : itemClass(first.text ?? ""));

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
      return drawLabel(span, turn);
    case "predicate":
    case "confidence":
      return el(`span.${span.type}`, {}, spansText([span]));
    default:
      return span.text;
  }
}

/** A place that a declined answer or a preview names. It opens when exactly one of the asked documents has that label. */
function drawLabel({ kind, text }, turn) {
  if (kind === "Chunk") return null;
  const [, place, page] = /^(.*?)(?:, p\.(\d+)(?:-\d+)?)?$/s.exec(text);
  const inLabel = (title) => title.replaceAll("[", "(").replaceAll("]", ")");
  const asked = state.documents.filter((doc) => turn.answer?.scope?.sources.includes(doc.source) ?? true);
  const docs = asked.filter((doc) => `${place}, `.startsWith(`${inLabel(doc.label)}, `));
  const words = page ? `${place} · ${t("page", page)}` : place;
  if (kind !== "Source" || !page || docs.length !== 1 || !docs[0].pages) return el("span.source", {}, words);
  const [doc] = docs;
  const within = dotted(place.slice(inLabel(doc.label).length + 2), t("page", page));
  return [button(".link", () => showDocument(doc, { page: Number(page) }), within), el("small.whose", {}, nameOf(doc))];
}

function drawFigure(citation, turn) {
  const doc = citedDocument(citation);
  const [box] = citation.boxes;
  const isThere = doc?.pages && box && !mayHaveMoved(citation, doc, turn.answer);
  return isThere && el("figure", {}, figureImage(doc, box, citation.quote));
}
