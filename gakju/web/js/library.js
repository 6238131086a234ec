// The list of documents: which to ask, which to open.

import * as api from "./api.js";
import { byId, el, fill, iconButton } from "./dom.js";
import { dotted, languageOf, searchable, t } from "./language.js";
import { askUser, notify } from "./notices.js";
import { closeDrawer } from "./panels.js";
import { choose, chosenSources, emit, on, state } from "./state.js";
import { showDocument } from "./viewer/viewer.js";

const PAGED = /\.(pdf|png|jpe?g|tiff?)$/i;

const SEARCHABLE_FROM = 9;

let lastListing = null;

export function startLibrary() {
  byId("find-document").addEventListener("input", draw);
  byId("collection").addEventListener("change", ({ target }) => {
    location.assign(`?${new URLSearchParams({ collection: target.value })}`);
  });
  on("documents chosen language", draw);
}

/** Others add and replace documents too, so this is also called whenever citations are about to be shown. */
export async function loadDocuments() {
  const listing = await api.listDocuments();
  if (JSON.stringify(listing) === lastListing) return;
  lastListing = JSON.stringify(listing);
  const { collection, collections, documents } = listing;
  // Records can name pages too, but only a PDF or a photo has pages to show.
  const withPages = documents.map((doc) => ({ ...doc, pages: PAGED.test(doc.source) ? doc.pages : null }));
  Object.assign(state, { collection, documents: withPages });
  const names = [...new Set([collection, ...Object.keys(collections)])].sort();
  const options = names.map((name) => el("option", { value: name, selected: name === collection }, name));
  fill(byId("collection"), options).hidden = names.length < 2;
  // A deleted document must not leave a tick that nobody can see or clear.
  choose(chosenSources());
  emit("documents");
}

function draw() {
  const finder = byId("find-document");
  finder.hidden = state.documents.length < SEARCHABLE_FROM;
  const wanted = finder.hidden ? "" : searchable(finder.value);
  const shown = state.documents.filter((doc) => searchable(doc.title + doc.source).includes(wanted));
  fill(byId("documents"), shown.length ? shown.map(row) : el("li.empty", {}, t(wanted ? "noMatch" : "noDocuments")));
}

function row(doc) {
  const toggle = ({ target }) => {
    const others = [...state.chosen].filter((source) => source !== doc.source);
    choose(target.checked ? [...others, doc.source] : others);
  };
  const box = el("input", {
    type: "checkbox",
    checked: state.chosen.has(doc.source),
    "aria-label": t("askOnly", doc.title),
    "data-key": `choose ${doc.source}`,
    onchange: toggle,
  });
  const about = dotted(doc.pages && t("pageCount", doc.pages), doc.effective_date, doc.source);
  const name = el(
    "button.name",
    { type: "button", title: `${doc.title}\n${about}`, "data-key": doc.source, onclick: () => showDocument(doc) },
    el("span", { lang: languageOf(doc.title) }, doc.title),
    el("small", {}, about),
  );
  return el(
    "li.row",
    {},
    el("label", {}, box),
    name,
    iconButton("trash", t("removeNamed", doc.title), () => remove(doc)),
  );
}

async function remove(doc) {
  if ((await askUser(t("removeDocument"), t("removeDocumentHelp", doc.source), t("remove"))) < 0) return;
  try {
    await api.removeDocument(doc);
    await loadDocuments();
    byId("add").focus();
  } catch (error) {
    closeDrawer();
    notify(error);
  }
}
