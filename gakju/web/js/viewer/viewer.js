// The panel that shows a document: its printed page, one article as text, or its outline.

import { titleOf } from "../answer/places.js";
import { citedDocument, editionOf, editionsOf, loadDocuments, mayHaveMoved, nameOf } from "../documents.js";
import { byId, el, fill } from "../dom.js";
import { t } from "../language.js";
import { errorBox, notify } from "../notices.js";
import { hideViewer, showViewer } from "../panels.js";
import { findDocument, on } from "../state.js";
import { articleView } from "./article.js";
import { citedCard } from "./cited.js";
import { outlineView } from "./outline.js";
import { pageView } from "./page.js";
import { citedSection, sectionAt, sectionsOf } from "./sections.js";

const TABS = ["page", "article", "outline"];
// What the server answers for a document that someone has deleted or replaced.
const OUT_OF_DATE = [404, 410];
const UNREAD = { scroll: null, seen: null };
const [panel, view] = ["viewer", "view"].map(byId);

/**
 * What is shown: { docId, version, tab, page, zoom, section, turn, citation, sought, from }. Until a `section` is
 * chosen, it follows from the page. `from` is the place to go back to, and `scroll` and `seen` are how far the text and
 * the page had been read. Each change makes a new object.
 */
let place = null;
/** Gives what the view that is shown adds to its place when it is left. */
let left = null;

const placeAsRead = () => ({ ...place, ...left?.() });
const tabsOf = (doc) => TABS.filter((tab) => doc && (doc.pages || tab !== "page"));

export function startViewer() {
  for (const tab of TABS) byId(`tab-${tab}`).addEventListener("click", () => go({ ...placeAsRead(), tab }));
  byId("tabs").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const tabs = tabsOf(findDocument(place.docId));
    const tab = tabs.at((tabs.indexOf(place.tab) + step) % tabs.length);
    go({ ...placeAsRead(), tab });
    byId(`tab-${tab}`).focus();
  });
  on("language documents", () => {
    if (!place) return;
    const doc = findDocument(place.docId);
    if (place.citation || doc?.version === place.version) go(placeAsRead());
    else if (doc) go(startOf(doc));
    else closeViewer();
  });
}

const startOf = (doc, page) => ({
  docId: doc.doc_id,
  version: doc.version,
  tab: page ? "page" : "outline",
  page: page ?? 1,
});

export function showDocument(doc, { page, focus = true } = {}) {
  showViewer({ focus });
  go(startOf(doc, page));
}

export function showCitation(turn, n, { focus = true } = {}) {
  const citation = turn.citation(n);
  const doc = citedDocument(citation);
  const wasReading = place?.citation && place.tab === "article" && findDocument(place.docId)?.pages;
  const tab = wasReading || !doc?.pages ? "article" : "page";
  showViewer({ focus });
  go({ docId: citation.doc_id, version: doc?.version, tab, page: citation.page ?? 1, turn, citation });
}

/** The last answer's highlight must not stand beside the next question. The panel stays, so that nothing jumps. */
export function putFootnoteAway() {
  if (!place?.citation) return;
  const doc = findDocument(place.docId);
  if (doc?.pages && doc.version === place.version) go({ ...place, turn: null, citation: null, from: null });
  else closeViewer();
}

export function closeViewer() {
  place?.turn?.markFootnote(null);
  place = null;
  hideViewer();
  fill(view);
}

async function go(next) {
  place?.turn?.markFootnote(null);
  [place, left] = [next, null];
  const { turn, citation } = next;
  const doc = citation ? citedDocument(citation) : findDocument(next.docId);
  turn?.markFootnote(citation.n);
  drawFrame(doc);
  if (!doc) return fill(view);

  view.ariaBusy = true;
  const retry = () => go({ ...next });
  const failed = async (error) => {
    if (OUT_OF_DATE.includes(error.status)) await loadDocuments().catch(notify);
    return { content: el("div.empty", { role: "alert" }, errorBox(error, retry)) };
  };
  const { content, shown, left: whenLeft } = await viewOf(doc, next).catch(failed);
  if (place !== next) return;
  left = whenLeft;
  const hadFocus = view.contains(document.activeElement);
  view.ariaBusy = false;
  fill(view, content);
  shown?.();
  if (!hadFocus || view.contains(document.activeElement)) return;
  (view.querySelector("[tabindex], [aria-current]") ?? panel).focus({ preventScroll: true });
}

function drawFrame(doc) {
  const { turn, citation } = place;
  const edition = doc && editionsOf(doc).length > 1 && el("small", {}, editionOf(doc));
  fill(byId("viewer-title"), doc ? doc.label : titleOf(citation), edition).title = doc ? nameOf(doc) : "";
  byId("tabs").hidden = !doc;
  panel.classList.toggle("words-only", !doc);
  view.ariaBusy = false;
  view.setAttribute("aria-labelledby", `tab-${place.tab}`);
  for (const tab of TABS) {
    const [hidden, ariaSelected] = [!tabsOf(doc).includes(tab), tab === place.tab];
    Object.assign(byId(`tab-${tab}`), { hidden, ariaSelected, tabIndex: ariaSelected ? 0 : -1 });
  }
  fill(byId("cited"), citation && citedCard(turn, citation, doc, (n) => showCitation(turn, n)));
}

/** The `content` to put in the panel, and `shown`, to call once it is there. */
async function viewOf(doc, here) {
  const { tab, page, turn, citation } = here;
  if (tab === "page") {
    const onPage = (number, zoom) => go({ ...here, page: number, zoom, section: null, from: null, ...UNREAD });
    const isPlaced = citation && !mayHaveMoved(citation, doc, turn.answer);
    const others = isPlaced
      ? turn.answer.citations.filter((other) => other !== citation && other.doc_id === doc.doc_id)
      : [];
    return pageView(doc, page, {
      citation: isPlaced ? citation : null,
      others,
      zoom: here.zoom,
      seen: here.seen,
      onPage,
    });
  }
  const sections = await sectionsOf(doc);
  const numbered = (n) => sections.find((section) => section.n === n);
  const cited = citation && (await citedSection(doc, sections, citation));
  const isAtCitation = citation && (!doc.pages || page === citation.page);
  const current = numbered(here.section) ?? (isAtCitation ? cited : sectionAt(sections, page, citation));
  if (!sections.length || (!current && tab === "article")) return { content: el("p.empty", {}, t("noSections")) };
  const at = (n) => ({ ...here, ...UNREAD, section: n, page: numbered(n).page_start });
  if (tab === "outline") {
    return outlineView(doc, sections, {
      current: (here.section || citation || page > 1) && current,
      sought: here.sought,
      onSection: (n, sought) => go({ ...at(n), tab: "article", from: { ...at(n), sought } }),
    });
  }
  return articleView(doc, sections, current.n, {
    citation: current === cited ? citation : null,
    page,
    scroll: here.scroll,
    onSection: (n) => go({ ...at(n), from: placeAsRead() }),
    onPage: (number) => go({ ...placeAsRead(), tab: "page", page: number }),
    onBack: here.from && (() => go({ ...here.from })),
  });
}
