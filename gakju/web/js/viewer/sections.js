// A document's list of sections, fetched once.

import * as api from "../api.js";

// By the document's own object, which is a new one whenever the list of documents is loaded.
const known = new WeakMap();

export async function sectionsOf(doc) {
  if (!known.has(doc)) known.set(doc, await api.listSections(doc));
  return known.get(doc);
}

export const pathAbove = (section) => section.path.slice(0, -1).join(" › ");

/** The section that a citation quotes, or else the first with text on the page. Paths can repeat, so pages decide. */
export function sectionAt(sections, page, citation) {
  const onPage = sections.filter((section) => section.page_start <= page && page <= section.page_end);
  const cited = onPage.find((section) => section.path.join("\n") === citation?.path.join("\n"));
  const before = sections.findLast((section) => section.page_start <= page);
  return cited ?? onPage.find((section) => section.char_count) ?? before ?? sections[0];
}

// How many sections of one path are read to find the one with the quote.
const MOST_NAMESAKES = 30;

/** In a document without pages, the path decides, and where that repeats, the words. Undefined if none fits. */
export async function citedSection(doc, sections, citation) {
  if (citation.section) return sections.find((section) => section.n === citation.section);
  if (doc.pages) return sectionAt(sections, citation.page, citation);
  const above = sections.filter(({ path }) => path.every((name, depth) => name === citation.path[depth]));
  const depth = Math.max(...above.map(({ path }) => path.length));
  const namesakes = sections.length === 1 ? sections : above.filter(({ path }) => path.length === depth);
  if (namesakes.length < 2) return namesakes[0];
  const lastLine = citation.quote.split("\n").at(-1);
  for (const section of namesakes.slice(0, MOST_NAMESAKES)) {
    if ((await api.readSection(doc, section.n)).text.includes(lastLine)) return section;
  }
}
