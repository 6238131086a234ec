// The card above the page: one footnote's place and words.

import { pagesOf, placeOf, plainQuote, titleOf } from "../answer/places.js";
import { el, icon, iconButton, webLink } from "../dom.js";
import { languageOf, t } from "../language.js";

export function citedCard(turn, citation, doc, onFootnote) {
  const { n, kind, quote, url, route } = citation;
  const step = (name, label, other) =>
    iconButton(name, label, () => turn.citation(other) && onFootnote(other), {
      "data-key": name,
      "aria-disabled": String(!turn.citation(other)),
    });
  const place = placeOf(citation) || titleOf(citation);
  const head = el(
    "div.head",
    {},
    el(kind === "web" ? "span.mark.web" : "span.mark", {}, el("span.unseen", {}, t("footnote", "")), String(n)),
    el("p", { lang: languageOf(place) }, el("strong", {}, place), el("small", {}, pagesOf(citation), route && ` · ${route}`)),
    turn.answer.citations.length > 1 && [step("left", t("previousFootnote"), n - 1), step("right", t("nextFootnote"), n + 1)],
  );
  const caveat = caveatOf(turn, citation, doc);
  return [
    head,
    quote && el("blockquote", { lang: languageOf(quote) }, plainQuote(quote)),
    url && el("p.address", {}, webLink(url, url)),
    caveat && el("p.warning", {}, icon("alert"), el("span", {}, t(caveat))),
  ];
}

function caveatOf(turn, citation, doc) {
  if (citation.kind === "web") return "webCaveat";
  if (!doc) return citation.doc_id ? "documentGone" : null;
  const answered = turn.answer.answered_at;
  return answered && new Date(doc.updated_at) > new Date(answered) ? "documentChanged" : null;
}
