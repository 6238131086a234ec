// The open thread: asks, follows the run, and reopens past threads. The address holds the thread's id.

import * as api from "./api.js";
import { Turn } from "./answer/turn.js";
import { chooseStored, loadDocuments } from "./documents.js";
import { byId, fill } from "./dom.js";
import { failureOf, t } from "./language.js";
import { clearNotice, loadingLine, notify } from "./notices.js";
import { hideBoard, viewerFitsBeside } from "./panels.js";
import { inTab } from "./preferences.js";
import { putBack, questionSettings, setBusy } from "./question.js";
import { emit, findSource, on, setContract, state } from "./state.js";
import { dismissFinishedUploads } from "./uploads.js";
import { closeViewer, putFootnoteAway, showCitation } from "./viewer/viewer.js";

const UNUSABLE = 400;

let turns = [];
/** The turns that are being answered, with their AbortControllers. One goes on when its thread is left. */
const running = new Map();

export function startConversation() {
  window.addEventListener("hashchange", openThread);
  byId("new-thread").addEventListener("click", () => {
    if (location.hash) location.hash = "";
    else openThread();
    hideBoard();
    byId("question").focus();
  });
  on("language documents", () => turns.forEach((turn) => turn.draw()));
}

export const stop = () => running.get(turns.at(-1))?.abort();

export async function ask(question, settings = questionSettings()) {
  if (running.has(turns.at(-1))) return;
  const [turn, run] = [new Turn(question, ask), new AbortController()];
  running.set(turn, run);
  clearNotice();
  dismissFinishedUploads();
  putFootnoteAway();
  show([...turns, turn]);
  try {
    const onEvent = (event) => (event.type === "thread" ? begin(turn, event, settings) : turn.follow(event));
    const { thread_id, message_id, output, codes } = await api.ask(question, settings, onEvent, run.signal);
    keepUnanswered(thread_id, null);
    await loadDocuments().catch(notify);
    if (output.status === "error") throw failureOf(output);
    turn.finish(thread_id, { ...output, message_id, codes });
    if (turns.includes(turn)) showEvidence(turn);
  } catch (error) {
    if (error.status === UNUSABLE && turns.includes(turn) && putBack(question)) {
      show(turns.filter((other) => other !== turn));
      notify(error);
    } else {
      offerRetry(turn, run.signal.aborted ? new Error(t("stopped")) : error, settings);
    }
  } finally {
    running.delete(turn);
    setBusy(running.has(turns.at(-1)));
  }
}

/** From here on the question is shown as it is stored, with its personal numbers masked. */
function begin(turn, { thread_id: threadId, question }, settings) {
  turn.begin(threadId, question);
  keepUnanswered(threadId, { question, settings });
  emit("asked");
  if (!turns.includes(turn)) return;
  enter(threadId);
  drawTitle();
}

/** A retry goes to the documents that were asked, whatever is ticked by then, so it is not offered once one is gone. */
function offerRetry(turn, error, settings) {
  const gone = settings?.filter.sources?.filter((source) => !findSource(source)) ?? [];
  if (gone.length) {
    clearNotice();
    return turn.fail(new Error(t("chosenGone", gone.join(", "))));
  }
  turn.fail(error, () => {
    if (running.has(turns.at(-1))) return;
    turns = turns.filter((other) => other !== turn);
    byId("question").focus();
    ask(turn.question, settings);
  });
}

/** The server stores a question with its answer, so until then this tab remembers it. */
const keepUnanswered = (threadId, asked) => inTab.set(`unanswered ${threadId}`, JSON.stringify(asked));

export async function openThread() {
  const id = location.hash.slice(1) || null;
  clearNotice();
  closeViewer();
  hideBoard();
  Object.assign(state, { threadId: id, discussed: [] });
  setContract({});
  emit("thread");
  show([...running.keys()].filter((turn) => id && turn.threadId === id));
  if (!id) return;
  fill(byId("turns"), loadingLine(t("loading")));
  byId("welcome").hidden = true;
  try {
    const [thread] = await Promise.all([api.readThread(id), loadDocuments()]);
    if (state.threadId === id) reopen(thread);
  } catch (error) {
    if (state.threadId !== id) return;
    show(turns);
    if (![404, 422].includes(error.status)) return notify(error, openThread);
    enter(null);
    notify(new Error(t("noSuchThread")));
  }
}

/** The thread goes on with the documents and the contract of its last question. */
function reopen({ thread_id: id, title, turns: past }) {
  const isStored = (turn) => past.some((answer) => answer.message_id === turn.answer?.message_id);
  // What is being answered, or was sent while the thread loaded, comes after its past.
  const later = turns.filter((turn) => !isStored(turn));
  const kept = JSON.parse(inTab.get(`unanswered ${id}`)) ?? (past.length ? null : { question: title });
  const filter = kept?.settings?.filter ?? past.at(-1)?.filter ?? {};
  if (kept && !later.length && kept.question !== past.at(-1)?.question) {
    later.push(new Turn(kept.question, ask));
    later[0].begin(id, kept.question);
    offerRetry(later[0], new Error(t("stopped")), kept.settings);
  }
  chooseStored(filter.sources ?? []);
  setContract(filter);
  show([...past.map((answer) => Turn.reopened(id, answer, ask)), ...later]);
  if (turns.length) showEvidence(turns.at(-1));
}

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
  drawTitle();
  setBusy(running.has(turns.at(-1)));
  for (const turn of turns) turn.setLatest(turn === turns.at(-1));
  fill(
    byId("turns"),
    turns.map((turn) => turn.element),
  );
  turns.at(-1)?.element.scrollIntoView({ block: "start" });
}

/** The browser's history keeps a tab's title, so only a question that the server has masked goes there. */
function drawTitle() {
  document.title = turns[0]?.threadId ? `${turns[0].question} · gakju` : "gakju";
}

/** Where there is room, the first footnote's page opens unasked. */
function showEvidence(turn) {
  state.discussed = turn.answer?.scope?.sources ?? state.discussed;
  if (viewerFitsBeside() && byId("board").hidden) {
    const first = turn.answer?.citations.find(
      (citation) => citation.kind === "document" && findSource(citation.source),
    );
    if (first) showCitation(turn, first.n, { focus: false });
    else closeViewer();
  }
  turn.element.scrollIntoView({ block: "start" });
}
