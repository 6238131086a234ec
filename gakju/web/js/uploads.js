// Takes files that are dropped or picked, and shows each being read.

import * as api from "./api.js";
import { announce, button, byId, el, fill, icon, iconButton } from "./dom.js";
import { dotted, fromServer, t } from "./language.js";
import { loadDocuments } from "./library.js";
import { askUser, withCode } from "./notices.js";
import { closeDrawer, viewerFitsBeside } from "./panels.js";
import { choose, findDocument, state } from "./state.js";
import { showDocument } from "./viewer/viewer.js";

const MEGABYTE = 1_000_000;
// One at a time, so that a dropped folder's worth leaves the browser connections for asking.
let queue = Promise.resolve();

export function pickFiles() {
  byId("files").accept = state.server?.endings.join(",") ?? "";
  byId("files").click();
}

export function startUploads() {
  byId("add").addEventListener("click", pickFiles);
  byId("files").addEventListener("change", ({ target }) => {
    addFiles([...target.files]);
    target.value = "";
  });
  const whenFiles = (target, name, listener) =>
    target.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      listener(event);
    });
  whenFiles(window, "dragover", () => (byId("drop").hidden = !state.server));
  whenFiles(byId("drop"), "dragleave", () => (byId("drop").hidden = true));
  whenFiles(window, "drop", (event) => {
    byId("drop").hidden = true;
    addFiles([...event.dataTransfer.files]);
  });
}

export function addSamples() {
  enqueue(t("samples"), async () => {
    await api.addSamples();
    await loadDocuments();
    byId("question").focus();
    return null;
  });
}

async function addFiles(files) {
  if (!state.server) return;
  closeDrawer();
  for (const file of files) {
    let replace = false;
    if (state.documents.some((doc) => doc.source === file.name.normalize("NFC"))) {
      const choice = await askUser(t("sameName"), t("sameNameHelp", file.name), t("keepBoth"), t("replace"));
      if (choice < 0) continue;
      replace = choice === 1;
    }
    enqueue(file.name, (onProgress) => upload(file, replace, onProgress));
  }
}

async function upload(file, replace, onProgress) {
  const limit = state.server.max_upload_bytes;
  if (file.size > limit) throw new Error(t("tooLarge", Math.floor(limit / MEGABYTE)));
  const added = await api.addDocument(file, replace, onProgress);
  await loadDocuments();
  // Whoever adds a document means to ask it, so earlier ticks must not shut it out.
  if (state.chosen.size) choose([...state.chosen, added.source]);
  const doc = findDocument(added.doc_id);
  if (doc?.pages && byId("viewer").hidden && viewerFitsBeside()) showDocument(doc, { focus: false });
  return added;
}

/** `work` resolves to the stored document, or to null when there is nothing to tell. */
function enqueue(name, work) {
  const item = byId("uploads").appendChild(el("li"));
  const show = (kind, mark, lines, ...more) => {
    item.className = kind;
    fill(item, mark, el("div", {}, el("strong", {}, name), lines), more);
  };
  const dismiss = () => iconButton("close", t("close"), () => item.remove());
  const onProgress = ({ task, done, total }) => {
    const words = el("p", {}, fromServer(task), total > 1 && ` · ${done} / ${total}`);
    const bar = total > 1 && el("progress", { value: done, max: total, "aria-label": name });
    show("working", el("span.spinner"), [words, bar]);
  };
  const run = async () => {
    onProgress({ task: t("sending") });
    try {
      const added = await work(onProgress);
      if (!added) return item.remove();
      const outcome = dotted(t("added")[added.status], added.pages && t("pageCount", added.pages));
      const lines = [outcome, ...added.warnings.map(fromServer)].map((line) => el("p", {}, withCode(line)));
      if (added.warnings.length) show("warned", icon("alert"), lines, dismiss());
      else show("done", icon("check"), lines, dismiss());
      announce(`${name}: ${outcome}`);
    } catch (error) {
      const retry = () => {
        item.remove();
        enqueue(name, work);
      };
      const again = error.status === 0 && button(".button", retry, t("retry"));
      show("failed", icon("alert"), el("p", { role: "alert" }, withCode(error.message)), again, dismiss());
    }
  };
  onProgress({ task: t("waiting") });
  queue = queue.then(run);
}

export function dismissFinishedUploads() {
  for (const item of byId("uploads").querySelectorAll(".done, .warned")) item.remove();
}
