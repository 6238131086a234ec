// Finds the printed column that a highlight stands in, so that zooming in never cuts the lines around it.

// The page is sampled this coarsely, which is enough to see a margin.
const COLUMNS = 200;
const ROWS = 280;
// A blank strip this many samples wide is a margin or a gutter.
const GUTTER = 5;
// How much of the page's height is looked at above and below the highlight.
const AROUND = 0.2;
const PAPER = 235;

/** The left and right edges, as shares of the page's width. */
export function columnAround(image, boxes) {
  const least = (edge) => Math.min(...boxes.map((box) => box[edge]));
  const most = (edge) => Math.max(...boxes.map((box) => box[edge]));
  const inked = inkedColumns(image, Math.max(0, least("y0") - AROUND), Math.min(1, most("y1") + AROUND));
  let [left, right] = [Math.floor(least("x0") * COLUMNS), Math.ceil(most("x1") * COLUMNS)];
  while (left > 0 && inked.slice(Math.max(0, left - GUTTER), left).includes(true)) left -= 1;
  while (inked.slice(right, right + GUTTER).includes(true)) right += 1;
  return [left / COLUMNS, right / COLUMNS];
}

function inkedColumns(image, top, bottom) {
  const canvas = new OffscreenCanvas(COLUMNS, ROWS).getContext("2d", { willReadFrequently: true });
  canvas.drawImage(image, 0, 0, COLUMNS, ROWS);
  const { data } = canvas.getImageData(0, 0, COLUMNS, ROWS);
  const inked = Array(COLUMNS).fill(false);
  for (let at = Math.floor(top * ROWS) * COLUMNS; at < Math.floor(bottom * ROWS) * COLUMNS; at += 1) {
    if (data[at * 4 + 1] < PAPER) inked[at % COLUMNS] = true;
  }
  return inked;
}
