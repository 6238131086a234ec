// Points by products: the form, and the table with a citation or "not found" in each cell.

import * as api from "../api.js";
import { footnoteMark } from "../answer/body.js";
import { Footnoted } from "../answer/footnoted.js";
import { plainQuote } from "../answer/places.js";
import { editionOf, nameOf, productsOf } from "../documents.js";
import { button, el, fill, icon } from "../dom.js";
import { downloadButton } from "../downloads.js";
import { field, tick, tickedValues } from "../forms.js";
import { fromServer, languageOf, t } from "../language.js";
import { warningBox } from "../notices.js";
import { table } from "../prose.js";
import { chosenDocuments, findSource, state } from "../state.js";
import { loadInto, openBoard } from "./board.js";
import { showChanges } from "./changes.js";

const MOST_DOCUMENTS = 10;
const MOST_POINTS = 20;

// Kept while the page is open, so that going back to the questions loses nothing.
let sources = [];
let typed = "";
let compared = null;

export function showComparison() {
  const ticked = productsOf(chosenDocuments()).map(([newest]) => newest.source);
  if (ticked.length > 1 || !sources.length) sources = ticked;
  openBoard(draw);
}

function draw() {
  const rows = productsOf(state.documents)
    .flat()
    .map((doc) => tick(nameOf(doc), { value: doc.source, checked: sources.includes(doc.source) }));
  const list = el("div.ticks", { onchange: () => (sources = tickedValues(list)) }, rows);
  const box = el("textarea", { rows: 4, placeholder: t("pointsExample"), oninput: () => (typed = box.value) }, typed);
  const problem = el("p.error", { role: "alert" });
  const result = el("div.result", { tabindex: -1 }, compared && gridView(compared));

  const onsubmit = async (event) => {
    event.preventDefault();
    const asked = { sources: tickedValues(list), points: typed.split("\n").filter((line) => line.trim()) };
    if (fill(problem, problemWith(asked)).textContent) return;
    const load = async () => gridView((compared = await api.compare(asked)));
    await loadInto(result, load, t("comparing"));
    result.scrollIntoView();
    result.focus({ preventScroll: true });
  };
  const lineUp = () => {
    const pair = tickedValues(list).map(findSource);
    if (pair.length === 2) showChanges(pair[1], pair[0]);
    else fill(problem, t("tickTwo"));
  };
  const buttons = [el("button.button.primary", {}, t("compare")), button(".button", lineUp, t("compareArticles"))];
  const form = el(
    "form",
    { onsubmit },
    el("div.side-by-side", {}, el("fieldset", {}, el("legend", {}, t("documents")), list), field(t("points"), box)),
    el("div.buttons", {}, buttons),
    problem,
  );
  return [t("comparison"), form, result];
}

function problemWith({ sources: ticked, points }) {
  if (ticked.length < 2 || ticked.length > MOST_DOCUMENTS) return t("tickSome", MOST_DOCUMENTS);
  return (!points.length || points.length > MOST_POINTS) && t("writePoints", MOST_POINTS);
}

function gridView(grid) {
  const notes = new Footnoted(el("div.grid"));
  const head = grid.documents.map((doc) => [doc.label, el("span.unseen", {}, " · "), el("small", {}, editionOf(doc))]);
  const rows = grid.rows.map(({ point, verdict, cells }) => [
    [el("strong", {}, point), verdict && el("p.verdict", {}, verdict)],
    ...cells.map((cell) => cellView(cell, notes)),
  ]);
  const statuses = new Set(grid.rows.flatMap((row) => row.cells.map((cell) => cell.status)));
  const legend = Object.entries(t("cellMeans")).filter(([status]) => statuses.has(status));
  // The files came with the table, so that what goes to a customer is what was read here.
  const blobOf = (base64) => new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const download = (format) =>
    downloadButton(format.toUpperCase(), `${t("comparison")}.${format}`, () => blobOf(grid.files[format]));
  return fill(
    notes.element,
    el("div.buttons.downloads", {}, download("xlsx"), download("csv")),
    [...new Set(grid.warnings.map((warning) => fromServer(warning, grid.codes)))].map(warningBox),
    table([[t("point"), ...head], ...rows]),
    legend.map(([, words]) => el("p.legend", {}, words)),
  );
}

function cellView({ status, place, text, omitted, exclusions, citations }, notes) {
  if (status === "not_found") return el("p.empty", {}, t("notFound"));
  const marks = citations.map((citation) => footnoteMark(notes, notes.cite(citation)));
  const excluded = (words) => [el("span.caution", {}, `${t("exclusion")}: `), plainQuote(words)];
  return [
    el("p.where", { lang: languageOf(place) }, place),
    status === "unsure" && el("p", {}, el("span.badge.partial", {}, icon("alert"), t("unsureCell"))),
    el("p.words", { lang: languageOf(text) }, plainQuote(text), !exclusions.length && marks),
    omitted > 0 && el("p.caution", {}, t("omitted", omitted)),
    exclusions.map((words, n) => el("p.words", {}, excluded(words), n === exclusions.length - 1 && marks)),
  ];
}
