// What changed between two documents: each article's old and new words, side by side.

import * as api from "../api.js";
import { Footnoted } from "../answer/footnoted.js";
import { isTableRule } from "../answer/markdown.js";
import { editionOf, productsOf } from "../documents.js";
import { button, el, fill, options } from "../dom.js";
import { downloadButton } from "../downloads.js";
import { field } from "../forms.js";
import { dotted, fromServer, languageOf, t } from "../language.js";
import { warningBox } from "../notices.js";
import { state } from "../state.js";
import { showCitation } from "../viewer/viewer.js";
import { loadInto, openBoard } from "./board.js";

// Two different products differ in thousands of articles.
const AT_A_TIME = 50;
// Of a longer section, only the lines that changed are shown.
const WHOLE_UP_TO = 300;
// Of a long run of words that did not change, this many are kept at each end.
const WORDS_AROUND = 7;
const TAGS = { old: "del", new: "ins" };

export function showChanges(older, newer) {
  const pair = { old: older.doc_id, new: newer.doc_id };
  openBoard(() => {
    const result = el("div.result");
    const load = () => loadInto(result, async () => differenceView(await api.diff(pair)));
    const choices = productsOf(state.documents).flatMap((editions) =>
      editions.map((doc) => [doc.doc_id, dotted(editionOf(doc), doc.label)]),
    );
    const picker = (side) => {
      const onchange = ({ target }) => {
        pair[side] = target.value;
        load();
      };
      return field(t("sides")[side], el("select", { onchange }, options(choices, pair[side])));
    };
    load();
    return [t("whatChanged"), el("div.side-by-side", {}, picker("old"), picker("new")), result];
  });
}

function differenceView(difference) {
  const { changes, unchanged, warnings, codes } = difference;
  const notes = new Footnoted(el("ol.changes"));
  const showMore = () => {
    const from = notes.element.children.length;
    notes.element.append(
      ...changes.slice(from, from + AT_A_TIME).map((change) => changeView(change, difference, notes)),
    );
    more.hidden = from + AT_A_TIME >= changes.length;
  };
  const more = button(".button", showMore, t("more"));
  showMore();
  const pair = { old: difference.old.doc_id, new: difference.new.doc_id };
  const download = downloadButton(t("oldAndNewTable"), `${pair.old}_${pair.new}_diff.xlsx`, () => api.diffFile(pair));
  const count = el("p", { role: "status" }, t("changeCount", changes.length, unchanged));
  return [
    el("div.buttons.downloads", {}, count, download),
    warnings.map((warning) => warningBox(fromServer(warning, codes))),
    notes.element,
    more,
  ];
}

function changeView(change, difference, notes) {
  const { label } = change.new ?? change.old;
  const badges = [
    el("span.badge", {}, t("changeKinds")[change.kind]),
    change.concerns.map((concern) => el("span.badge.partial", {}, t("concerns")[concern])),
  ];
  const sides = Object.keys(TAGS).map((name) => sideView(name, change, difference[name], notes));
  const moved = change.moved.length > 0 && el("p.legend", {}, t("moved", change.moved.join(" / ")));
  const head = el("div.head", {}, el("h3", {}, label), badges);
  return el("li", { lang: languageOf(label) }, head, el("div.side-by-side", {}, sides), moved);
}

function sideView(name, change, doc, notes) {
  const side = change[name];
  const place = (...link) => el("p.place", {}, el("small", {}, t("sides")[name]), link);
  if (!side) return el("div.side", {}, place(), el("p.empty", {}, t("absent")));
  const n = notes.cite(citationOf(side, doc));
  const isRenamed = change.old && change.new && change.old.label !== change.new.label;
  const where = dotted(isRenamed && side.label, side.page && t("page", side.page)) || t("openSection");
  const open = button(".link", () => showCitation(notes, n), where);
  return el("div.side", {}, place(open), change.kind !== "renumbered" && linesOf(side, TAGS[name]));
}

/** As a citation, so that the viewer opens its page with the changed words highlighted. */
function citationOf({ path, page, boxes, text, marks, section }, { doc_id, version, source, label }) {
  const points = [...text];
  const quote = marks.map(([start, end]) => points.slice(start, end).join("")).join(" … ");
  const document = { doc_id, version, source, doc_label: label };
  return { kind: "document", ...document, path, scope: [], page, boxes, quote, section, marks };
}

function shortened(run) {
  const words = run.split(" ");
  if (words.length <= 3 * WORDS_AROUND) return run;
  const gap = el("span.gap", { title: t("sameLines") }, " ⋯ ");
  return [words.slice(0, WORDS_AROUND).join(" "), gap, words.slice(-WORDS_AROUND).join(" ")];
}

/** `marks` count code points. */
function linesOf({ text, marks }, tag) {
  const points = [...text];
  const plain = (from, to) =>
    points
      .slice(from, to)
      .join("")
      .replace(/(?<!\\)\|/g, "·")
      .replaceAll("\\|", "|");
  const lines = [];
  let next = 0;
  for (const line of text.split("\n")) {
    let [done, end] = [next, next + [...line].length];
    next = end + 1;
    if (!line || isTableRule(line)) continue;
    if (line.startsWith("|")) [done, end] = [done + 1, end - 1];
    const within = marks.filter(([start, stop]) => start < end && stop > done);
    if (!within.length && points.length > WHOLE_UP_TO) {
      if (!lines.at(-1)?.matches(".gap")) lines.push(el("p.gap", { title: t("sameLines") }, "⋯"));
      continue;
    }
    const parts = within.map(([start, stop]) => {
      const before = shortened(plain(done, Math.max(start, done)));
      return [before, el(tag, {}, plain(Math.max(start, done), (done = Math.min(stop, end))))];
    });
    lines.push(fill(el("p"), parts, within.length ? shortened(plain(done, end)) : plain(done, end)));
  }
  return lines;
}
