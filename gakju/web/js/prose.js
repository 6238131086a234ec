// What an answer and an article are both set in: numbered items and tables.

import { el } from "./dom.js";

// 항, 호 and 목, by depth.
const MARKERS = [/^[①-⑳]/, /^\d{1,2}[.)]\s/, /^(?:[가나다라마바사아자차카타파하][.)]|\(?[a-z]\))\s/];

/** The classes that hang a numbered line from its marker. */
export function itemClass(line) {
  const depth = MARKERS.findIndex((marker) => marker.test(line));
  return depth < 0 ? "" : `.item.depth-${depth}`;
}

/** Rows of cells' contents; the first row is the heading. */
export function table([head, ...rows]) {
  const headings = head.map((cell) => el("th", { scope: "col" }, cell));
  const cellsOf = (row) => row.map((cell) => el("td", {}, cell));
  const body = rows.map((row) => el("tr", {}, cellsOf(row)));
  return el("div.table", {}, el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, body)));
}
