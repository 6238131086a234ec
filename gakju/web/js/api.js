// The server's routes.

import { requestBlob, requestJson, requestStream } from "./http.js";
import { state } from "./state.js";
import { askForToken } from "./token.js";

const BUSY = 409;
const BUSY_TRIES = 12;
const BUSY_PAUSE_MS = 400;

const inCollection = (query) => ({ query: { collection: state.collection, ...query } });
const docPath = (doc) => `docs/${encodeURIComponent(doc.doc_id)}`;
const threadPath = (id) => `threads/${encodeURIComponent(id)}`;

export async function status() {
  for (;;) {
    const server = await requestJson("status");
    if (!server.token_required || server.authorized) return server;
    await askForToken();
  }
}

export const listDocuments = () => requestJson("docs", inCollection());

export const addSamples = () => requestJson("samples", { method: "POST", ...inCollection() });

export const removeDocument = (doc) => requestJson(docPath(doc), { method: "DELETE", ...inCollection() });

export async function addDocument(file, replace, onProgress) {
  const body = new FormData();
  body.append("file", file);
  const options = { method: "POST", body, ...inCollection({ replace }) };
  return (await requestStream("docs", options, "done", onProgress)).document;
}

export const listSections = async (doc) => (await requestJson(`${docPath(doc)}/sections`, inCollection())).sections;

export const readSection = (doc, n) => requestJson(`${docPath(doc)}/sections/${n}`, inCollection());

export const pageImage = (doc, page, clip) => requestBlob(`${docPath(doc)}/pages/${page}`, inCollection({ clip }));

export const sectionsCsv = (doc) => requestBlob(`${docPath(doc)}/csv`, inCollection());

/** A thread whose run was just stopped takes a moment to be free, so a busy one is tried again. */
export async function ask({ question, sources, allowWeb }, onEvent, signal) {
  const json = {
    query: question,
    thread_id: state.threadId ?? undefined,
    collection: state.collection,
    filter: sources.length ? { sources } : undefined,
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

export const readThread = async (id) => (await requestJson(threadPath(id))).turns;

export const removeThread = (id) => requestJson(threadPath(id), { method: "DELETE" });

export const sendFeedback = (turn, feedback) =>
  requestJson("feedback", { json: { thread_id: turn.threadId, message_id: turn.answer.message_id, ...feedback } });
