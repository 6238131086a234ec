// The tree of a document's sections, with a search of their titles, and its CSV.

import * as api from "../api.js";
import { el, fill, iconButton } from "../dom.js";
import { downloadButton } from "../downloads.js";
import { languageOf, searchable, t } from "../language.js";
import { pathAbove } from "./sections.js";

// A tree this small is shown with every branch open.
const ALL_OPEN_UP_TO = 30;

/** `onSection` gets the section's number and what was being sought, so that going back finds the list as it was. */
export function outlineView(doc, sections, { current, sought = "", onSection }) {
  const row = (section, ...above) =>
    el(
      "button.entry",
      {
        type: "button",
        "aria-current": section === current && "true",
        onclick: () => onSection(section.n, finder.value),
      },
      el("span", {}, above, section.title),
      doc.pages && el("span.folio", {}, String(section.page_start)),
    );
  const isOpen = (node) => sections.length <= ALL_OPEN_UP_TO || holds(node, current);
  const tree = branch(treeOf(sections), row, isOpen);
  const list = el("div.outline.scrolls", { lang: languageOf(doc.title) }, tree);

  const oninput = () => {
    const wanted = finder.value
      .split(/\s+|(?=제\d)/)
      .map(searchable)
      .filter(Boolean);
    const found = sections.filter((section) => fits(section, wanted));
    const rows = found.map((section) => el("li", {}, row(section, el("small", {}, pathAbove(section)))));
    fill(list, wanted.length ? el("ul.found", {}, rows.length ? rows : el("li.empty", {}, t("noMatch"))) : tree);
  };
  const finder = el("input", {
    type: "search",
    placeholder: t("findSection"),
    "aria-label": t("findSection"),
    oninput,
  });
  finder.value = sought;
  oninput();
  const download = downloadButton(t("csv"), `${doc.doc_id}_parsed.csv`, () => api.sectionsCsv(doc));
  const tools = el("div.tools", {}, finder, download);
  const shown = () => list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  return { content: [tools, list], shown };
}

/** "휴대품 제3조" finds that rider's article: each word is in the section's path, and one in its own title. */
function fits({ path, title }, words) {
  const [whole, own] = [path.join(""), title].map(searchable);
  const isInTitle = words.some((word) => own.includes(word));
  return own.includes(words.join("")) || (isInTitle && words.every((word) => whole.includes(word)));
}

/** Sections come in reading order, so a section's parent is the nearest one before it whose path begins its own. */
function treeOf(sections) {
  const root = { section: { path: [] }, children: [] };
  const open = [root];
  const isUnder = (path, above) => above.length < path.length && above.every((name, depth) => name === path[depth]);
  for (const section of sections) {
    while (open.length > 1 && !isUnder(section.path, open.at(-1).section.path)) open.pop();
    const node = { section, children: [] };
    open.at(-1).children.push(node);
    open.push(node);
  }
  return root;
}

const holds = (node, section) => node.section === section || node.children.some((child) => holds(child, section));

/** A branch is drawn when it is first opened: a long policy has thousands of sections. */
function branch(parent, row, isOpen) {
  const items = parent.children.map((node) => {
    if (!node.children.length) return el("li", {}, row(node.section));
    let inner = null;
    const setOpen = (open) => {
      toggle.ariaExpanded = open;
      if (open) inner ??= item.appendChild(branch(node, row, isOpen));
      if (inner) inner.hidden = !open;
    };
    const toggle = iconButton("right", t("sectionsOf", node.section.title), () =>
      setOpen(toggle.ariaExpanded !== "true"),
    );
    const item = el("li.branch", {}, toggle, row(node.section));
    setOpen(isOpen(node));
    return item;
  });
  return el("ul", {}, items);
}
