// The printed page, with the cited words highlighted.

import { isFigure } from "../answer/places.js";
import { el, iconButton, stepButton } from "../dom.js";
import { t } from "../language.js";
import { columnAround } from "./column.js";
import { imageAddress } from "./images.js";

const MAX_ZOOM = 4;
const ZOOM_STEP = 1.35;
// A highlighted line this tall can be read without leaning in.
const READABLE_LINE_PIXELS = 15;
// Kept in sight beside a column, as a share of the page's width.
const MARGIN = 0.025;
// Less is not worth losing sight of the page's edges.
const LEAST_USEFUL_ZOOM = 1.15;

/**
 * `citation` is highlighted, and `others` more faintly. When it runs over several pages all of them are shown, so that
 * a condition on the next page is not missed.
 */
export async function pageView(doc, page, { citation, others, zoom = 1, seen, onPage }) {
  const boxes = citation?.boxes ?? [];
  const marked = [...new Set(boxes.map((box) => box.page))].sort((a, b) => a - b);
  const numbers = marked.includes(page) ? marked : [page];
  const sheets = await Promise.all(numbers.map((number) => sheet(doc, number, citation, others)));
  const stack = el("div.sheets", {}, sheets);
  const named = { role: "group", "aria-label": t("page", page), "data-key": "desk" };
  const desk = el("div.desk", { tabindex: 0, ...named }, stack);

  const zoomTo = (wanted, [x, y] = centreOf(desk)) => {
    zoom = Math.min(MAX_ZOOM, Math.max(1, wanted));
    stack.style.width = `${zoom * 100}%`;
    desk.scrollLeft = x * desk.scrollWidth - desk.clientWidth / 2;
    desk.scrollTop = y * desk.scrollHeight - desk.clientHeight / 2;
  };
  const shown = () => {
    if (seen?.page === page) return zoomTo(seen.zoom, seen.centre);
    if (!marked.includes(page)) return zoomTo(zoom, [0.5, 0]);
    const [first] = sheets;
    const [left, right] = columnAround(first.firstChild, boxes);
    const line = Math.min(...boxes.map((box) => box.y1 - box.y0)) * first.offsetHeight;
    const readable = Math.min(READABLE_LINE_PIXELS / line, 1 / (right - left + 2 * MARGIN));
    zoomTo(readable < LEAST_USEFUL_ZOOM ? 1 : readable);
    desk.scrollLeft = first.offsetLeft + (first.offsetWidth * (left + right)) / 2 - desk.clientWidth / 2;
    reveal(desk, [...stack.querySelectorAll("mark:not(.faint)")]);
  };
  const controls = el(
    "div.controls",
    {},
    pager(doc, numbers, (other) => onPage(other, zoom)),
    iconButton("minus", t("zoomOut"), () => zoomTo(zoom / ZOOM_STEP)),
    iconButton("plus", t("zoomIn"), () => zoomTo(zoom * ZOOM_STEP)),
  );
  return { content: [desk, controls], shown, left: () => ({ seen: { page, zoom, centre: centreOf(desk) } }) };
}

async function sheet(doc, page, citation, others) {
  const image = el("img", { src: await imageAddress(doc, page), alt: `${doc.label}, ${t("page", page)}` });
  await image.decode();
  const faint = others.map((other) => marksOf(other, page, "mark.faint"));
  return el("div.sheet", {}, image, el("div.highlights", {}, faint, citation && marksOf(citation, page, "mark")));
}

/** A figure's first box is the figure itself, which gets a frame; the rest are its caption. */
function marksOf({ boxes, category }, page, selector) {
  return boxes.map(({ page: boxPage, x0, y0, x1, y1 }, index) => {
    if (boxPage !== page) return null;
    const mark = el(isFigure(category) && index === 0 ? `${selector}.frame` : selector);
    const edges = { left: x0, top: y0, width: x1 - x0, height: y1 - y0 };
    for (const [name, share] of Object.entries(edges)) mark.style[name] = `${share * 100}%`;
    return mark;
  });
}

function pager(doc, numbers, onPage) {
  const exists = (page) => page >= 1 && page <= doc.pages;
  const step = (direction, label, page) => stepButton(direction, label, exists(page), () => onPage(page));
  const input = el("input", {
    value: numbers[0],
    inputmode: "numeric",
    "aria-label": t("pageNumber"),
    "data-key": "page",
    onchange: () => onPage(Math.min(doc.pages, Math.max(1, parseInt(input.value, 10) || numbers[0]))),
  });
  return [
    step("left", t("previousPage"), numbers[0] - 1),
    input,
    el("span", {}, `/ ${doc.pages}`),
    step("right", t("nextPage"), numbers.at(-1) + 1),
  ];
}

function centreOf(desk) {
  const x = (desk.scrollLeft + desk.clientWidth / 2) / desk.scrollWidth;
  return [x, (desk.scrollTop + desk.clientHeight / 2) / desk.scrollHeight];
}

/** Puts the marks a little above the middle, or their start near the top when they do not fit. */
function reveal(desk, marks) {
  const frame = desk.getBoundingClientRect();
  const edges = marks.map((mark) => mark.getBoundingClientRect());
  const top = Math.min(...edges.map((edge) => edge.top));
  const height = Math.max(...edges.map((edge) => edge.bottom)) - top;
  desk.scrollTop += top - frame.top - Math.max(frame.height * 0.08, (frame.height - height) * 0.35);
}
