// Says in words where a citation stands.

import { citedDocument, nameOf } from "../documents.js";
import { t } from "../language.js";

/** With the issuer. A document that is gone keeps the name under which it was cited. */
export function titleOf(citation) {
  const doc = citation.version && citedDocument(citation);
  return doc ? nameOf(doc) : citation.doc_label || citation.doc_title || citation.source || citation.url || "";
}

export const doubtOf = ({ doubt }) => doubt && t("doubts")[doubt === "ocr" ? "ocr" : "other"];

export const predicateInWords = (predicate) => t("predicates")[predicate] ?? predicate.replaceAll("_", " ");

const relationInWords = ({ source, predicate, target }) => `${source} → ${predicateInWords(predicate)} → ${target}`;

/** The rider and the article, without the numbered chapters between them. A cover such as 《질병통원담보》 stays. */
export function placeOf({ scope, path, doc_title: title, relation }) {
  if (!path.length && relation) return relationInWords(relation);
  const covers = path.slice(scope.length, -1).slice(-1).filter((name) => !/\d/.test(name));
  const names = new Set([scope.at(-1) ?? path.at(-2), ...covers, path.at(-1)]);
  return [...names].filter((name) => name && name !== title).join(" › ");
}

export const placeOrTitleOf = (citation) => placeOf(citation) || titleOf(citation);

/** The page as a PDF viewer counts it, and as it is printed where that differs. */
export function pagesOf({ page, page_end: last, page_label: label }) {
  if (!page) return "";
  const pages = t("page", last > page ? `${page}–${last}` : page);
  return label && label !== String(page) ? `${pages} (${t("printedPage", label)})` : pages;
}

export const isFigure = (category) => ["figure", "chart"].includes(category);

/** A quote's table rows, without their bars. */
export function plainQuote(quote) {
  const lines = quote.split("\n").filter((line) => !/^[|\s:-]*$/.test(line));
  const cells = (row) => row.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
  return lines.map((line) => (line.includes("|") ? cells(line).filter(Boolean).join(" · ") : line)).join("\n");
}
