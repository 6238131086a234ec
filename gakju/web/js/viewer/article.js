// One section as text that can be read, selected and followed to what it refers to.

import * as api from "../api.js";
import { isTableRule } from "../answer/markdown.js";
import { pagesOf } from "../answer/places.js";
import { button, el, icon } from "../dom.js";
import { languageOf, t } from "../language.js";
import { itemClass, table } from "../prose.js";
import { figureImage } from "./images.js";
import { pathAbove } from "./sections.js";

/** It opens at `scroll`, or else at the cited words, or else where the text of `page` begins. */
export async function articleView(doc, sections, n, { citation, page, scroll, onSection, onPage, onBack }) {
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
    el("p.path", {}, doc.pages && button(".link", () => onPage(section.page_start), pages)),
    paragraphs(section, citation, onSection),
    doc.pages && section.figures.map(({ box, caption }) => el("figure", {}, figureImage(doc, box, caption))),
    inside.length > 0 && el("ul.inside", {}, inside),
    el(
      "nav.neighbours",
      { "aria-label": t("neighbours") },
      to(before, icon("left"), el("span", {}, before?.title)) ?? el("span"),
      to(after, el("span", {}, after?.title), icon("right")),
    ),
  );
  const reader = el("div.reader.scrolls", { tabindex: 0, "data-key": "reader" }, article);
  const placed = [...article.querySelectorAll("[data-page]")];
  const shown = () => {
    const mark = article.querySelector("mark");
    if (scroll != null) reader.scrollTop = scroll;
    else if (mark && (!doc.pages || page === citation.page)) mark.scrollIntoView({ block: "center" });
    else if (page > section.page_start) placed.find((block) => block.dataset.page >= page)?.scrollIntoView();
  };
  // The page that was open stays while some of its text is in sight.
  const left = () => {
    const pagesInSight = placed.filter((block) => isInSight(block, reader)).map((block) => Number(block.dataset.page));
    return {
      section: n,
      scroll: reader.scrollTop,
      page: pagesInSight.includes(page) ? page : (pagesInSight[0] ?? page),
    };
  };
  return { content: reader, shown, left };
}

function isInSight(element, frame) {
  const [inner, outer] = [element, frame].map((each) => each.getBoundingClientRect());
  return inner.bottom > outer.top && inner.top < outer.bottom;
}

function childrenOf({ n, path }, sections) {
  const later = sections.filter((other) => other.n > n);
  const end = later.findIndex((other) => other.path.length <= path.length);
  return later.slice(0, end < 0 ? undefined : end).filter((other) => other.path.length === path.length + 1);
}

function paragraphs({ text, links, page_starts: pageStarts }, citation, onSection) {
  // The server counts code points; a JavaScript string counts UTF-16 units.
  const points = [...text];
  const units = (offset) => points.slice(0, offset).join("").length;
  const references = links.map((link) => ({ ...link, start: units(link.start), end: units(link.end) }));
  const given = citation?.marks?.map(([start, end]) => ({ start: units(start), end: units(end) }));
  const marks = given ?? quotedRanges(text, citation?.quote);
  const turns = pageStarts.map(({ page, start }) => ({ page, start: units(start) }));
  const pageAt = (offset) => turns.findLast(({ start }) => start <= offset)?.page;
  const draw = (start, end) => decorated(text, start, end, references, marks, onSection);

  const blocks = [];
  let rows = null;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    if (!line.startsWith("|")) {
      rows = null;
      blocks.push(el(`p${itemClass(line)}`, { "data-page": pageAt(start) }, draw(start, start + line.length)));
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
