// One section as text that can be read, selected and followed to what it refers to.

import * as api from "../api.js";
import { isTableRule } from "../answer/markdown.js";
import { pagesOf } from "../answer/places.js";
import { button, el, icon } from "../dom.js";
import { languageOf, t } from "../language.js";
import { itemClass, table } from "../prose.js";
import { figureImage } from "./images.js";
import { pathAbove } from "./sections.js";

export async function articleView(doc, sections, n, quote, { onSection, onPage, onBack }) {
  const section = await api.readSection(doc, n);
  const to = (other, ...content) => other && button(".entry", () => onSection(other.n), content);
  const inside = childrenOf(section, sections).map((child) => el("li", {}, to(child, child.title)));
  const [before, after] = [-1, 1].map((step) => sections.find((other) => other.n === n + step));
  const pages = pagesOf({ page: section.page_start, page_end: section.page_end, page_label: section.page_label });
  const article = el(
    "article.prose",
    { lang: languageOf(section.title + section.text) },
    onBack && button(".button.quiet.back", onBack, icon("left"), t("back")),
    el("p.path", {}, pathAbove(section)),
    el("h3", {}, section.title),
    el(
      "p.path",
      {},
      button(".link", () => onPage(section.page_start), pages),
    ),
    paragraphs(section, quote, onSection),
    section.figures.map(({ box, caption }) => el("figure", {}, figureImage(doc, box, caption))),
    inside.length > 0 && el("ul.inside", {}, inside),
    el(
      "nav.neighbours",
      { "aria-label": t("neighbours") },
      to(before, icon("left"), el("span", {}, before?.title)) ?? el("span"),
      to(after, el("span", {}, after?.title), icon("right")),
    ),
  );
  const shown = () => article.querySelector("mark")?.scrollIntoView({ block: "center" });
  return { content: el("div.reader.scrolls", { tabindex: 0, "data-key": "reader" }, article), shown };
}

function childrenOf({ n, path }, sections) {
  const later = sections.filter((other) => other.n > n);
  const end = later.findIndex((other) => other.path.length <= path.length);
  return later.slice(0, end < 0 ? undefined : end).filter((other) => other.path.length === path.length + 1);
}

function paragraphs({ text, links }, quote, onSection) {
  // The server counts code points; a JavaScript string counts UTF-16 units.
  const points = [...text];
  const units = (offset) => points.slice(0, offset).join("").length;
  const references = links.map((link) => ({ ...link, start: units(link.start), end: units(link.end) }));
  const marks = quotedRanges(text, quote);
  const draw = (start, end) => decorated(text, start, end, references, marks, onSection);

  const blocks = [];
  let rows = null;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    if (!line.startsWith("|")) {
      rows = null;
      blocks.push(el(`p${itemClass(line)}`, {}, draw(start, start + line.length)));
    } else if (isTableRule(line)) {
      if (rows) rows.ruled = true;
    } else {
      // The rows above a rule are headings, so a second rule starts another table.
      const next = text.slice(start + line.length + 1).split("\n", 1)[0];
      if (!rows || text[start - 2] === "\n" || (rows.ruled && isTableRule(next))) blocks.push((rows = []));
      const cells = [...line.slice(1).matchAll(/((?:\\\||[^|])*)\|/g)];
      rows.push(cells.map((cell) => draw(start + 1 + cell.index, start + 1 + cell.index + cell[1].length)));
    }
  }
  return blocks.map((block) => (Array.isArray(block) ? table(block) : block));
}

/** A quote is a slice of a passage, and a passage may repeat a lead-in, so failing the whole its lines are sought. */
function quotedRanges(text, quote) {
  if (!quote) return [];
  let from = 0;
  return (text.includes(quote) ? [quote] : quote.split("\n")).flatMap((words) => {
    const start = text.indexOf(words, from);
    return start < 0 ? [] : [{ start, end: (from = start + words.length) }];
  });
}

function decorated(text, start, end, references, marks, onSection) {
  const plain = (from, to) => text.slice(from, to).replaceAll("\\|", "|");
  const marked = (from, to) => wrapped(from, to, marks, plain, (words) => el("mark", {}, words));
  return wrapped(start, end, references, marked, (words, { section, title }) => {
    const onclick = (event) => {
      event.preventDefault();
      onSection(section);
    };
    // A link rather than a button, since only a link can break across lines.
    return el("a", { href: location.href, title, onclick }, words);
  });
}

/** `draw(from, to)` for all of start to end, with `wrap` around the parts that lie in one of the ranges. */
function wrapped(start, end, ranges, draw, wrap) {
  const nodes = [];
  let done = start;
  for (const range of ranges.filter((other) => other.start < end && other.end > start)) {
    const [from, to] = [Math.max(range.start, done), Math.min(range.end, end)];
    nodes.push(draw(done, from), wrap(draw(from, to), range));
    done = to;
  }
  return [...nodes, draw(done, end)];
}
