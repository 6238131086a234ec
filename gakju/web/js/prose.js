// What an answer and an article are both set in: numbered items and tables.

import { el } from "./dom.js";

// 항, 호 and 목, by depth.
const MARKERS = [/^[①-⑳]/, /^\d{1,2}[.)]\s/, /^(?:[가나다라마바사아자차카타파하][.)]|\(?[a-z]\))\s/];

/** The classes that hang a numbered line from its marker. */
export function itemClass(line) {
  const depth = MARKERS.findIndex((marker) => marker.test(line));
  return depth < 0 ? "" : `.item.depth-${depth}`;
}

// With more columns than this, a phone shows each row as a list under its headings.
const NARROW_COLUMNS = 3;

/** Rows of cells' contents; the first row is the heading. */
export function table([head, ...rows]) {
  const headings = head.map((cell) => el("th", { scope: "col" }, cell));
  const cellsOf = (row) => row.map((cell, n) => el("td", { "data-heading": headings[n]?.textContent }, cell));
  const body = rows.map((row) => el("tr", {}, cellsOf(row)));
  const whole = el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, body));
  return el(head.length > NARROW_COLUMNS ? "div.table.wide" : "div.table", {}, whole);
}
