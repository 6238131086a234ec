// The card above the page: one footnote's place and words.

import { doubtOf, pagesOf, placeOrTitleOf, plainQuote } from "../answer/places.js";
import { mayHaveMoved } from "../documents.js";
import { el, stepButton, webLink } from "../dom.js";
import { dotted, languageOf, t } from "../language.js";
import { warningBox } from "../notices.js";
import { findDocument } from "../state.js";

export function citedCard(turn, citation, doc, onFootnote) {
  const { n, kind, quote, url, route } = citation;
  const step = (direction, label, other) => stepButton(direction, label, turn.citation(other), () => onFootnote(other));
  const place = placeOrTitleOf(citation);
  // Each name wraps as a whole, so that "제3조" is not parted from its title.
  const names = place.split(/(?<= › )/).map((name) => el("strong", {}, name));
  const head = el(
    "div.head",
    {},
    el(kind === "web" ? "span.mark.web" : "span.mark", {}, el("span.unseen", {}, t("footnote", "")), String(n)),
    el("p", { lang: languageOf(place) }, names, el("small", {}, dotted(pagesOf(citation), route))),
    turn.answer.citations.length > 1 && [
      step("left", t("previousFootnote"), n - 1),
      step("right", t("nextFootnote"), n + 1),
    ],
  );
  return [
    head,
    quote && el("blockquote", { lang: languageOf(quote) }, plainQuote(quote)),
    url && el("p.address", {}, webLink(url, url)),
    [caveatOf(turn, citation, doc), doubtOf(citation)].filter(Boolean).map(warningBox),
  ];
}

function caveatOf(turn, citation, doc) {
  if (citation.kind === "web") return t("webCaveat");
  if (doc) return mayHaveMoved(citation, doc, turn.answer) && t("documentChanged");
  if (!citation.doc_id) return null;
  return findDocument(citation.doc_id) ? t("documentReplaced") : t("documentGone");
}
