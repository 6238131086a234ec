// The printed page, with the cited words highlighted.

import { el, iconButton } from "../dom.js";
import { t } from "../language.js";
import { imageAddress } from "./images.js";

const MAX_ZOOM = 4;
const ZOOM_STEP = 1.35;
// A highlighted line this tall can be read without leaning in.
const READABLE_LINE_PIXELS = 16;
// Beside the highlight, as a share of the page's width.
const MARGIN = 0.03;

/** `boxes` may lie on several pages. All of those are shown, so that a quote is never cut at the page's end. */
export async function pageView(doc, page, boxes, { figure, onPage }) {
  const marked = [...new Set(boxes.map((box) => box.page))].sort((a, b) => a - b);
  const numbers = marked.includes(page) ? marked : [page];
  const sheets = await Promise.all(numbers.map((number) => sheet(doc, number, boxes, figure)));
  const stack = el("div.sheets", {}, sheets);
  const scroller = el("div.desk", { tabindex: 0, role: "group", "aria-label": t("page", page), "data-key": "desk" }, stack);

  let zoom = 1;
  const zoomTo = (wanted) => {
    const [x, y] = centreOf(scroller);
    zoom = Math.min(MAX_ZOOM, Math.max(1, wanted));
    stack.style.width = `${zoom * 100}%`;
    scroller.scrollLeft = x * scroller.scrollWidth - scroller.clientWidth / 2;
    scroller.scrollTop = y * scroller.scrollHeight - scroller.clientHeight / 2;
  };
  const shown = () => {
    const here = boxes.filter((box) => numbers.includes(box.page));
    if (!here.length) return;
    zoomTo(readableZoom(here, sheets[0].offsetHeight));
    reveal(scroller, [...stack.querySelectorAll("mark")]);
  };
  const controls = el(
    "div.controls",
    {},
    pager(doc, numbers, onPage),
    iconButton("minus", t("zoomOut"), () => zoomTo(zoom / ZOOM_STEP)),
    iconButton("plus", t("zoomIn"), () => zoomTo(zoom * ZOOM_STEP)),
  );
  return { content: [scroller, controls], shown };
}

async function sheet(doc, page, boxes, figure) {
  const image = el("img", { src: await imageAddress(doc, page), alt: `${doc.title}, ${t("page", page)}` });
  await image.decode();
  const marks = boxes
    .filter((box) => box.page === page)
    .map(({ x0, y0, x1, y1 }) => {
      const mark = el(figure ? "mark.frame" : "mark");
      const edges = { left: x0, top: y0, width: x1 - x0, height: y1 - y0 };
      for (const [name, share] of Object.entries(edges)) mark.style[name] = `${share * 100}%`;
      return mark;
    });
  return el("div.sheet", {}, image, el("div.highlights", {}, marks));
}

function pager(doc, numbers, onPage) {
  const go = (page) => page >= 1 && page <= doc.pages && onPage(page);
  const turn = (name, label, page) =>
    iconButton(name, label, () => go(page), { "data-key": name, "aria-disabled": String(page < 1 || page > doc.pages) });
  const onchange = ({ target }) => go(Math.min(doc.pages, Math.max(1, parseInt(target.value, 10) || numbers[0])));
  const input = el("input", { value: numbers[0], inputmode: "numeric", "aria-label": t("pageNumber"), "data-key": "page", onchange });
  return [
    turn("left", t("previousPage"), numbers[0] - 1),
    input,
    el("span", {}, `/ ${doc.pages}`),
    turn("right", t("nextPage"), numbers.at(-1) + 1),
  ];
}

/** Enough to read the highlighted lines, but never so much that their ends are out of sight. */
function readableZoom(boxes, pageHeight) {
  const width = Math.max(...boxes.map((box) => box.x1)) - Math.min(...boxes.map((box) => box.x0));
  const line = Math.min(...boxes.map((box) => box.y1 - box.y0)) * pageHeight;
  // The words around a short quote matter too, so it counts as a narrow column.
  return Math.min(READABLE_LINE_PIXELS / line, 1 / (Math.max(width, 0.36) + 2 * MARGIN));
}

function centreOf(scroller) {
  const x = (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth;
  return [x, (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight];
}

/** Puts the marks a little above the middle, or their start at the top when they do not fit. */
function reveal(scroller, marks) {
  const frame = scroller.getBoundingClientRect();
  const edges = marks.map((mark) => mark.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...edges.map((edge) => edge[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...edges.map((edge) => edge[side])));
  scroller.scrollLeft += (left + right) / 2 - frame.left - scroller.clientWidth / 2;
  scroller.scrollTop += top - frame.top - Math.max(32, (frame.height - (bottom - top)) * 0.35);
}
