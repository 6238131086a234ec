// The server's routes.

import { requestBlob, requestJson, requestStream } from "./http.js";
import { state } from "./state.js";
import { askForToken } from "./token.js";

const BUSY = 409;
const BUSY_TRIES = 12;
const BUSY_PAUSE_MS = 400;
const EVENTS_AT_A_TIME = 100;

const inCollection = (query) => ({ query: { collection: state.collection, ...query } });
const docPath = (doc) => `docs/${encodeURIComponent(doc.doc_id)}`;
// With its version, the server refuses another file that has since taken the document's name.
const ofVersion = (doc, query) => inCollection({ version: doc.version, ...query });
const threadPath = (id) => `threads/${encodeURIComponent(id)}`;

export async function status() {
  for (;;) {
    const server = await requestJson("status");
    if (!server.token_required || server.authorized) return server;
    await askForToken();
  }
}

export const listDocuments = () => requestJson("docs", inCollection());

export const addSamples = () => requestJson("samples", { method: "POST", ...inCollection({ editions: true }) });

export const removeDocument = (doc) => requestJson(docPath(doc), { method: "DELETE", ...inCollection() });

export const editDocument = (doc, json) => requestJson(docPath(doc), { method: "PATCH", json, ...inCollection() });

export async function addDocument(file, { replace, embed }, onProgress) {
  const body = new FormData();
  body.append("file", file);
  const options = { method: "POST", body, ...inCollection({ replace, embed }) };
  const { document: added, codes } = await requestStream("docs", options, "done", onProgress);
  return { ...added, codes };
}

export const listSections = async (doc) => (await requestJson(`${docPath(doc)}/sections`, ofVersion(doc))).sections;

export const readSection = (doc, n) => requestJson(`${docPath(doc)}/sections/${n}`, ofVersion(doc));

export const pageImage = (doc, page, clip) => requestBlob(`${docPath(doc)}/pages/${page}`, ofVersion(doc, { clip }));

export const sectionsCsv = (doc) => requestBlob(`${docPath(doc)}/csv`, ofVersion(doc));

export const listRiders = async (doc) => (await requestJson(`${docPath(doc)}/riders`, inCollection())).riders;

export const diff = (pair) => requestJson("diff", inCollection(pair));

export const diffFile = (pair) => requestBlob("diff", inCollection({ ...pair, format: "xlsx" }));

export const compare = (asked) =>
  requestJson("compare", { json: { ...asked, collection: state.collection, with_files: true } });

/** A thread whose run was just stopped takes a moment to be free, so a busy one is tried again. */
export async function ask(question, { filter, allowWeb }, onEvent, signal) {
  const json = {
    query: question,
    thread_id: state.threadId ?? undefined,
    collection: state.collection,
    filter,
    allow_web: allowWeb,
  };
  for (let tries = 1; ; tries += 1) {
    try {
      return await requestStream("ask", { json, signal }, "answer", onEvent);
    } catch (error) {
      if (error.status !== BUSY || tries === BUSY_TRIES) throw error;
      await new Promise((resume) => setTimeout(resume, BUSY_PAUSE_MS));
    }
  }
}

export const listThreads = async (offset, limit) =>
  (await requestJson("threads", inCollection({ offset, limit }))).threads;

export const readThread = (id) => requestJson(threadPath(id));

export const removeThread = (id) => requestJson(threadPath(id), { method: "DELETE" });

export const sendFeedback = (turn, feedback) =>
  requestJson("feedback", { json: { thread_id: turn.threadId, message_id: turn.answer.message_id, ...feedback } });

export const me = () => requestJson("me");

export const overview = (days) =>
  requestJson("overview", { query: { days, time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone } });

export const listComplaints = async () => (await requestJson("feedback", inCollection({ helpful: false }))).feedback;

export async function listEvents(offset) {
  const { events } = await requestJson("audit", { query: { offset, limit: EVENTS_AT_A_TIME } });
  return { events, hasMore: events.length === EVENTS_AT_A_TIME };
}

export const listKeys = async () => (await requestJson("keys")).keys;

export const addKey = (json) => requestJson("keys", { json });

export const revokeKey = (name) => requestJson(`keys/${encodeURIComponent(name)}`, { method: "DELETE" });
