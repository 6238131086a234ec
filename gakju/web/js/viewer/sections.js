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
