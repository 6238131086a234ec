// What stands under an answer: its footnotes, and the sentences that were left out of it.

import { el, webLink } from "../dom.js";
import { dotted, fromServer, languageOf, t } from "../language.js";
import { showCitation } from "../viewer/viewer.js";
import { footnoteMark } from "./body.js";
import { doubtOf, pagesOf, placeOf, placeOrTitleOf, titleOf } from "./places.js";

// More places than this, as under a list of all the riders, are folded.
const OPEN_UP_TO = 10;

/** Footnotes to one place share a line. */
export function footnoteList(turn) {
  const places = new Map();
  for (const citation of turn.answer.citations) {
    const key = JSON.stringify([citation.url, citation.doc_id, placeOf(citation), citation.page]);
    places.set(key, [...(places.get(key) ?? []), citation]);
  }
  const items = [...places.values()].map((citations) => footnote(turn, citations));
  const list = items.length > 0 && el("ol.footnotes", { "aria-label": t("footnotes") }, items);
  if (items.length <= OPEN_UP_TO) return list;
  return el("details.all-footnotes", {}, el("summary", {}, dotted(t("footnotes"), items.length)), list);
}

function footnote(turn, citations) {
  const [first] = citations;
  const marks = el(
    "span.marks",
    {},
    citations.map(({ n }) => footnoteMark(turn, n)),
  );
  if (first.kind === "web") {
    const site = el("small", {}, `${t("web")} · ${first.url}`);
    return el("li", {}, marks, el("div", {}, webLink(first.url, titleOf(first)), site));
  }
  const place = placeOf(first);
  const pages = pagesOf({ ...first, page_end: Math.max(...citations.map((citation) => citation.page_end)) });
  const about = dotted(place && titleOf(first), pages);
  const doubt = first.doubt && el("small.caution", {}, doubtOf(first));
  // The marks are the controls; the words are a larger target for a finger or a mouse.
  const attributes = { lang: languageOf(place + about), onclick: () => showCitation(turn, first.n) };
  return el("li", {}, marks, el("div.opens", attributes, placeOrTitleOf(first), el("small", {}, about), doubt));
}

export function leftOut({ claims, codes }) {
  const items = claims
    .filter((claim) => !claim.supported)
    .map(({ text, problem }) =>
      el("li", {}, el("s", { lang: languageOf(text) }, text), el("small", {}, fromServer(problem, codes))),
    );
  const content = [el("summary", {}, t("leftOut", items.length)), el("p", {}, t("leftOutHelp")), el("ul", {}, items)];
  return items.length > 0 && el("details.left-out", {}, content);
}
