// The open thread: asks, follows the run, and reopens past threads. The address holds the thread's id.

import * as api from "./api.js";
import { Turn } from "./answer/turn.js";
import { byId, fill } from "./dom.js";
import { fromServer, t } from "./language.js";
import { loadDocuments } from "./library.js";
import { clearNotice, loadingLine, notify } from "./notices.js";
import { viewerFitsBeside } from "./panels.js";
import { questionSettings, setBusy } from "./question.js";
import { emit, on, state } from "./state.js";
import { dismissFinishedUploads } from "./uploads.js";
import { closeViewer, putFootnoteAway, showCitation } from "./viewer/viewer.js";

let turns = [];
let running = null;

export function startConversation() {
  window.addEventListener("hashchange", openThread);
  byId("new-thread").addEventListener("click", () => {
    if (location.hash) location.hash = "";
    else openThread();
    byId("question").focus();
  });
  on("language documents", () => turns.forEach((turn) => turn.draw()));
}

export const stop = () => running?.abort();

export async function ask(question) {
  if (running) return;
  const run = (running = new AbortController());
  const turn = new Turn(question);
  clearNotice();
  dismissFinishedUploads();
  putFootnoteAway();
  show([...turns, turn]);
  setBusy(true);
  try {
    const onEvent = (event) => (event.type === "thread" ? enter(event.thread_id) : turn.follow(event));
    const { thread_id, message_id, output } = await api.ask({ question, ...questionSettings() }, onEvent, run.signal);
    await loadDocuments().catch(notify);
    emit("answered");
    if (output.status === "error") throw new Error(fromServer(output.error));
    turn.finish(thread_id, { ...output, message_id, answered_at: latestChange() });
    if (turns.includes(turn)) showEvidence(turn);
  } catch (error) {
    turn.fail(run.signal.aborted ? new Error(t("stopped")) : error, () => {
      if (running) return;
      turns = turns.filter((other) => other !== turn);
      byId("question").focus();
      ask(question);
    });
  } finally {
    running = null;
    setBusy(false);
  }
}

export async function openThread() {
  const id = location.hash.slice(1) || null;
  stop();
  clearNotice();
  closeViewer();
  state.threadId = id;
  emit("thread");
  show([]);
  if (!id) return;
  fill(byId("turns"), loadingLine(t("loading")));
  byId("welcome").hidden = true;
  try {
    const [past] = await Promise.all([api.readThread(id), loadDocuments()]);
    if (state.threadId !== id) return;
    // A question that was sent while the thread loaded comes after its past.
    show([...past.map((answer) => Turn.reopened(id, answer)), ...turns]);
    if (turns.length) showEvidence(turns.at(-1));
  } catch (error) {
    if (state.threadId !== id) return;
    show(turns);
    if (![404, 422].includes(error.status)) return notify(error, openThread);
    enter(null);
    notify(new Error(t("noSuchThread")));
  }
}

/** Stands in for the time of an answer, since the browser's clock and the server's need not agree. */
const latestChange = () => new Date(Math.max(0, ...state.documents.map((doc) => Date.parse(doc.updated_at)))).toJSON();

function enter(threadId) {
  if (state.threadId === threadId) return;
  state.threadId = threadId;
  const address = `${location.pathname}${location.search}${threadId ? `#${threadId}` : ""}`;
  history[threadId ? "pushState" : "replaceState"](null, "", address);
  emit("thread");
}

function show(shown) {
  turns = shown;
  byId("welcome").hidden = turns.length > 0;
  document.title = turns.length ? `${turns[0].question} · gakju` : "gakju";
  fill(
    byId("turns"),
    turns.map((turn) => turn.element),
  );
  turns.at(-1)?.element.scrollIntoView({ block: "start" });
}

/** Where there is room, the first footnote's page opens unasked. */
function showEvidence(turn) {
  if (viewerFitsBeside()) {
    const first = turn.answer?.citations.find((citation) => citation.boxes.length);
    if (first) showCitation(turn, first.n, { focus: false });
    else closeViewer();
  }
  turn.element.scrollIntoView({ block: "start" });
}
