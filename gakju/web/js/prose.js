// What an answer and an article are both set in: numbered items and tables.

import { el } from "./dom.js";

// 항, 호 and 목, by depth.
const MARKERS = [/^[①-⑳]/, /^\d{1,2}[.)]\s/, /^(?:[가나다라마바사아자차카타파하][.)]|\(?[a-z]\))\s/];

/** The classes that hang a numbered line from its marker. */
export function itemClass(line) {
  const depth = MARKERS.findIndex((marker) => marker.test(line));
  return depth < 0 ? "" : `.item.depth-${depth}`;
}

// A cell of this many characters is running text.
const WORDY = 60;
// The least width of a column in rem, by the characters in its longest cell.
const widthFor = (length) => (length >= WORDY ? 13 : length >= WORDY / 3 ? 9 : 6);
// In a row that is shown as a list, a heading up to this long stands beside its cell.
const SHORT_HEADING = 10;

/** Rows of cells' contents; the first row is the heading. Without room for its columns, each row is shown as a list. */
export function table([head, ...rows]) {
  const headings = head.map((cell) => el("th", { scope: "col" }, cell));
  const cellsOf = (row) => row.map((cell, n) => el("td", { "data-heading": headings[n]?.textContent }, cell));
  const body = rows.map((row) => el("tr", {}, cellsOf(row)));
  const widths = headings.map((heading, n) => {
    const cells = body.flatMap((row) => row.cells[n] ?? []);
    const lengths = cells.map((cell) => cell.textContent.length);
    const hasRoom = heading.textContent.length <= SHORT_HEADING;
    cells.forEach((cell, row) => cell.classList.toggle("beside", hasRoom && lengths[row] < WORDY));
    return widthFor(lengths.reduce((most, length) => Math.max(most, length), 0));
  });
  const frame = el("div.table", {}, el("table", {}, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, body)));
  // A list of no rows would hide the headings, which are then all that the table says.
  const room = head.length > 2 && rows.length ? widths.reduce((sum, width) => sum + width) : widthFor(0);
  frame.style.setProperty("--room", `${room}rem`);
  return frame;
}
