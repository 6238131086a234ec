// The list of products and their editions: which to ask, which to open.

import * as api from "./api.js";
import { showChanges } from "./boards/changes.js";
import { showComparison } from "./boards/comparison.js";
import { editionOf, loadDocuments, nameOf, productsOf, setChosen } from "./documents.js";
import { button, byId, el, fill, icon, iconButton, options } from "./dom.js";
import { editIdentity } from "./identity.js";
import { dotted, languageOf, searchable, t } from "./language.js";
import { askUser, notify } from "./notices.js";
import { closeDrawer } from "./panels.js";
import { hasRole, on, state } from "./state.js";
import { showDocument } from "./viewer/viewer.js";

const SEARCHABLE_FROM = 9;

export function startLibrary() {
  byId("find-document").addEventListener("input", draw);
  byId("compare").addEventListener("click", showComparison);
  byId("collection").addEventListener("change", ({ target }) => {
    location.assign(`?${new URLSearchParams({ collection: target.value })}`);
  });
  on("documents user", drawCollections);
  on("documents chosen language user", draw);
}

function drawCollections() {
  const names = [...new Set([state.collection, ...state.collections, ...(state.user.collections ?? [])])];
  const choices = names.filter(Boolean).sort();
  fill(
    byId("collection"),
    options(
      choices.map((name) => [name, name]),
      state.collection,
    ),
  ).hidden = choices.length < 2;
}

function draw() {
  const finder = byId("find-document");
  finder.hidden = state.documents.length < SEARCHABLE_FROM;
  byId("add").hidden = !hasRole("editor");
  byId("compare").hidden = state.documents.length < 2;
  const wanted = finder.hidden ? [] : finder.value.split(/\s+/).map(searchable).filter(Boolean);
  const fits = (doc) =>
    wanted.every((word) => searchable([doc.label, doc.source, ...doc.aliases].join()).includes(word));
  const shown = productsOf(state.documents).filter((editions) => editions.some(fits));
  const none = el("li.empty", {}, wanted.length ? t("noMatch") : t("noDocuments"));
  fill(byId("documents"), shown.length ? shown.map(product) : none);
}

/** One tick is for all the editions, among which the contract's date chooses. */
function product(editions) {
  const [newest, earlier] = editions;
  const box = el("input", {
    type: "checkbox",
    checked: editions.some((doc) => state.chosen.has(doc.source)),
    "aria-label": t("askOnly", newest.label),
    "data-key": `choose ${newest.source}`,
    onchange: ({ target }) => setChosen(editions, target.checked),
  });
  box.indeterminate = box.checked && !editions.every((doc) => state.chosen.has(doc.source));
  const about = earlier ? t("editionCount", editions.length) : dotted(newest.effective_date, sizeAndFile(newest));
  const head = el("div.row", {}, el("label", {}, box), opener(newest, newest.label, about), !earlier && tools(newest));
  if (!earlier) return el("li", {}, head);
  const rows = editions.map((doc) => el("li.row", {}, opener(doc, editionOf(doc), sizeAndFile(doc)), tools(doc)));
  const changes = button(".button.quiet", () => showChanges(earlier, newest), icon("columns"), t("whatChanged"));
  return el("li", {}, head, el("ul.editions", { "aria-label": t("editions") }, rows, el("li", {}, changes)));
}

const sizeAndFile = (doc) => dotted(doc.pages && t("pageCount", doc.pages), doc.source);

function opener(doc, name, about) {
  const attributes = { type: "button", title: `${name}\n${about}`, "data-key": `${doc.source} ${name}` };
  const words = [el("span", { lang: languageOf(name) }, name), el("small", {}, about)];
  return el("button.name", { ...attributes, onclick: () => showDocument(doc) }, words);
}

function tools(doc) {
  const edit = iconButton("pencil", t("editNamed", nameOf(doc)), () => editIdentity(doc), {
    "data-key": `edit ${doc.source}`,
  });
  const drop = iconButton("trash", t("removeNamed", nameOf(doc)), () => remove(doc));
  return hasRole("editor") && el("span.row-tools", {}, edit, drop);
}

async function remove(doc) {
  if ((await askUser(t("removeDocument"), t("removeDocumentHelp", doc.source), t("remove"))) < 0) return;
  try {
    await api.removeDocument(doc);
    setChosen([doc], false);
    await loadDocuments();
    byId("add").focus();
  } catch (error) {
    closeDrawer();
    notify(error);
  }
}
