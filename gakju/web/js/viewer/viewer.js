// The panel that shows a document: its printed page, one article as text, or its outline.

import { titleOf } from "../answer/places.js";
import { byId, el, fill } from "../dom.js";
import { t } from "../language.js";
import { errorBox } from "../notices.js";
import { hideViewer, showViewer } from "../panels.js";
import { findDocument, on } from "../state.js";
import { articleView } from "./article.js";
import { citedCard } from "./cited.js";
import { outlineView } from "./outline.js";
import { pageView } from "./page.js";
import { sectionAt, sectionsOf } from "./sections.js";

const TABS = ["page", "article", "outline"];
const [panel, view] = ["viewer", "view"].map(byId);

/**
 * What is shown: { docId, tab, page, zoom, section, turn, citation, sought, from }. Until a `section` is chosen, it
 * follows from the page. `from` is the place to go back to. Each change makes a new object.
 */
let place = null;

export function startViewer() {
  for (const tab of TABS) byId(`tab-${tab}`).addEventListener("click", () => go({ ...place, tab }));
  byId("tabs").addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const tab = TABS.at((TABS.indexOf(place.tab) + step) % TABS.length);
    go({ ...place, tab });
    byId(`tab-${tab}`).focus();
  });
  on("language documents", () => {
    if (!place) return;
    const doc = findDocument(place.docId);
    // A document that was replaced may have fewer pages.
    if (doc || place.citation) go({ ...place, page: Math.min(place.page, doc?.pages ?? 1) });
    else closeViewer();
  });
}

export function showDocument(doc, { page, focus = true } = {}) {
  showViewer({ focus });
  go({ docId: doc.doc_id, tab: page ? "page" : "outline", page: page ?? 1 });
}

export function showCitation(turn, n, { focus = true } = {}) {
  const citation = turn.citation(n);
  const tab = place?.citation && place.tab === "article" ? "article" : "page";
  showViewer({ focus });
  go({ docId: citation.doc_id, tab, page: citation.page ?? 1, turn, citation });
}

/** The last answer's highlight must not stand beside the next question. The panel stays, so that nothing jumps. */
export function putFootnoteAway() {
  if (!place?.citation) return;
  if (findDocument(place.docId)?.pages) go({ ...place, turn: null, citation: null, from: null });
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
  place = next;
  const { turn, citation } = next;
  const doc = citation?.kind === "web" ? null : findDocument(next.docId);
  turn?.markFootnote(citation.n);
  drawFrame(doc);
  if (!doc?.pages) return fill(view, !citation && el("p.empty", {}, t("noPages", doc.source, doc.passages)));

  view.ariaBusy = true;
  const retry = () => go({ ...next });
  const failed = (error) => ({ content: el("div.empty", { role: "alert" }, errorBox(error, retry)) });
  const { content, shown } = await viewOf(doc, next).catch(failed);
  if (place !== next) return;
  const hadFocus = view.contains(document.activeElement);
  view.ariaBusy = false;
  fill(view, content);
  shown?.();
  if (!hadFocus || view.contains(document.activeElement)) return;
  (view.querySelector("[tabindex], [aria-current]") ?? panel).focus({ preventScroll: true });
}

function drawFrame(doc) {
  const { turn, citation } = place;
  byId("viewer-title").textContent = byId("viewer-title").title = doc?.title ?? titleOf(citation);
  byId("tabs").hidden = !doc?.pages;
  panel.classList.toggle("words-only", !doc?.pages);
  view.ariaBusy = false;
  view.setAttribute("aria-labelledby", `tab-${place.tab}`);
  for (const tab of TABS) {
    Object.assign(byId(`tab-${tab}`), { ariaSelected: tab === place.tab, tabIndex: tab === place.tab ? 0 : -1 });
  }
  fill(byId("cited"), citation && citedCard(turn, citation, doc, (n) => showCitation(turn, n)));
}

/** The `content` to put in the panel, and `shown`, to call once it is there. */
async function viewOf(doc, here) {
  const { tab, page, turn, citation } = here;
  if (tab === "page") {
    const onPage = (number, zoom) => go({ ...here, page: number, zoom, section: null, from: null });
    const others = turn?.answer.citations.filter((other) => other !== citation && other.doc_id === doc.doc_id) ?? [];
    return pageView(doc, page, { citation, others, zoom: here.zoom, onPage });
  }
  const sections = await sectionsOf(doc);
  if (!sections.length) return { content: el("p.empty", {}, t("noSections")) };
  const numbered = (n) => sections.find((section) => section.n === n);
  const current = numbered(here.section) ?? sectionAt(sections, page, citation);
  const read = (n, from) => go({ ...here, tab: "article", section: n, page: numbered(n).page_start, from });
  if (tab === "outline") {
    return outlineView(doc, sections, {
      current: (here.section || citation || page > 1) && current,
      sought: here.sought,
      onSection: (n, sought) => read(n, { ...here, section: n, page: numbered(n).page_start, sought }),
    });
  }
  const isCited = citation && current === sectionAt(sections, citation.page, citation);
  return articleView(doc, sections, current.n, isCited && citation.quote, {
    onSection: (n) => read(n, here),
    onPage: (number) => go({ ...here, tab: "page", page: number }),
    onBack: here.from && (() => go({ ...here.from })),
  });
}
