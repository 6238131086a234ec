// Pictures of pages. They are fetched rather than linked, because an <img> cannot send the token.

import * as api from "../api.js";
import { el } from "../dom.js";
import { t } from "../language.js";

const KEPT = 40;
const FIGURE_MARGIN = 0.003;
const addresses = new Map();

/** Resolves to a blob: address. */
export function imageAddress(doc, page, clip) {
  const key = JSON.stringify([doc.doc_id, doc.version, page, clip]);
  const address = addresses.get(key) ?? api.pageImage(doc, page, clip).then(URL.createObjectURL);
  address.catch(() => addresses.delete(key));
  addresses.delete(key);
  addresses.set(key, address);
  if (addresses.size > KEPT) {
    const [[oldest, unused]] = addresses;
    addresses.delete(oldest);
    unused.then(URL.revokeObjectURL, () => {});
  }
  return address;
}

export function figureImage(doc, { page, x0, y0, x1, y1 }, caption) {
  const edges = [x0 - FIGURE_MARGIN, y0 - FIGURE_MARGIN, x1 + FIGURE_MARGIN, y1 + FIGURE_MARGIN];
  const clip = edges.map((edge) => Math.min(1, Math.max(0, edge)).toFixed(4)).join(",");
  const image = el("img");
  imageAddress(doc, page, clip).then(
    (src) => Object.assign(image, { src, alt: caption || t("figure") }),
    (error) => image.replaceWith(el("p.error", {}, `${t("figure")}: ${error.message}`)),
  );
  return image;
}
