// Takes files that are dropped or picked, and shows each being read.

import * as api from "./api.js";
import { editionOf, loadDocuments } from "./documents.js";
import { announce, button, byId, el, fill, icon, iconButton } from "./dom.js";
import { dotted, failureOf, fromServer, t } from "./language.js";
import { askUser, errorWords, withCode } from "./notices.js";
import { closeDrawer, hideBoard, viewerFitsBeside } from "./panels.js";
import { choose, findDocument, hasRole, state } from "./state.js";
import { showDocument } from "./viewer/viewer.js";

const MEGABYTE = 1_000_000;
// The words for a file's failure whose code says too little.
const UNREAD = "file_unread";
// One at a time, so that a dropped folder's worth leaves the browser connections for asking.
let queue = Promise.resolve();
let waiting = 0;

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
  window.addEventListener(
    "beforeunload",
    (event) => byId("uploads").querySelector(".working") && event.preventDefault(),
  );
  const whenFiles = (target, name, listener) =>
    target.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      listener(event);
    });
  whenFiles(window, "dragover", () => (byId("drop").hidden = !hasRole("editor")));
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
  if (!hasRole("editor")) return;
  closeDrawer();
  hideBoard();
  for (const file of files) {
    let replace = false;
    const stored = state.documents.find((doc) => doc.source.toLowerCase() === file.name.normalize("NFC").toLowerCase());
    if (stored) {
      const loss = t("sameNameHelp", stored.source, dotted(stored.label, stored.effective_date && editionOf(stored)));
      const choice = await askUser(t("sameName"), loss, t("replace"), t("keepBoth"));
      if (choice < 0) continue;
      replace = choice === 0;
    }
    enqueue(file.name, (onProgress) => upload(file, replace, onProgress));
  }
}

async function upload(file, replace, onProgress) {
  const limit = state.server.max_upload_bytes;
  if (file.size > limit) throw new Error(t("tooLarge", Math.floor(limit / MEGABYTE)));
  const watch = (progress) => {
    if (progress.codes[progress.task]?.code === "embedding" && !progress.done) loadDocuments();
    onProgress(progress);
  };
  // The last upload makes the vectors of all, so that no file waits for another's.
  const added = await api.addDocument(file, { replace, embed: !waiting }, watch).catch((error) => {
    throw error.detail ? failureOf(error.failure, UNREAD) : error;
  });
  await loadDocuments();
  // Whoever adds a document means to ask it, so earlier ticks must not shut it out.
  if (state.chosen.size) choose([...state.chosen, ...storedFiles(added).map((each) => each.source)]);
  const doc = findDocument(added.doc_id);
  if (doc?.pages && byId("viewer").hidden && viewerFitsBeside()) showDocument(doc, { focus: false });
  return added;
}

/** A ZIP gives several. */
const storedFiles = (added) => added.files.filter((file) => !file.error);

/** A file of a ZIP that could not be read is among the warnings, and has its code among the files. */
function warningsOf({ warnings, files, codes }) {
  return warnings.map((warning) => {
    const failed = files.find(({ error }) => error && warning.endsWith(error));
    return failed ? `${failed.name}: ${failureOf(failed, UNREAD).message}` : fromServer(warning, codes);
  });
}

/** `work` resolves to the stored document, or to null when there is nothing to tell. */
function enqueue(name, work) {
  const item = el("li");
  byId("uploads").prepend(item);
  const show = (kind, mark, lines, ...more) => {
    item.className = kind;
    fill(item, mark, el("div", {}, el("strong", {}, name), lines), more);
    if (kind !== "working") item.scrollIntoView({ block: "nearest" });
  };
  const dismiss = () => iconButton("close", t("close"), () => item.remove());
  const showStep = (step, done, total) => {
    const words = el("p", {}, step, total > 1 && ` · ${done} / ${total}`);
    const bar = total > 1 && el("progress", { value: done, max: total, "aria-label": name });
    show("working", el("span.spinner"), [words, bar]);
  };
  const onProgress = ({ task, done, total, codes }) =>
    showStep(task in codes ? fromServer(task, codes) : t("working"), done, total);
  const run = async () => {
    waiting -= 1;
    showStep(t("sending"));
    try {
      const added = await work(onProgress);
      if (!added) return item.remove();
      const count = storedFiles(added).length;
      const size = count > 1 ? t("documentCount", count) : added.pages && t("pageCount", added.pages);
      const outcome = dotted(t("added")[added.status], size);
      const lines = [outcome, ...warningsOf(added)].map((line) => el("p", {}, withCode(line)));
      if (added.warnings.length) show("warned", icon("alert"), lines, dismiss());
      else show("done", icon("check"), lines, dismiss());
      announce(`${name}: ${outcome}`);
    } catch (error) {
      const retry = () => {
        item.remove();
        enqueue(name, work);
      };
      const again = error.status === 0 && button(".button", retry, t("retry"));
      show("failed", icon("alert"), el("p", { role: "alert" }, errorWords(error)), again, dismiss());
    }
  };
  showStep(t("waiting"));
  byId("uploads").scrollTop = 0;
  waiting += 1;
  queue = queue.then(run);
}

export function dismissFinishedUploads() {
  for (const item of byId("uploads").querySelectorAll(".done, .warned")) item.remove();
}
