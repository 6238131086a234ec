// What the parts of the page share, and the events by which they tell each other of a change.

import { inTab } from "./preferences.js";

// By the address, so that each collection has its own ticks.
const CHOSEN_KEY = `chosen${location.search}`;

export const state = {
  /** The server's mode and limits. Null until it has answered. */
  server: null,
  collection: new URLSearchParams(location.search).get("collection"),
  documents: [],
  /** Sources that the user has ticked. With none, every document is asked. */
  chosen: new Set(JSON.parse(inTab.get(CHOSEN_KEY) ?? "[]")),
  threadId: null,
};

const events = new EventTarget();

/** "language", "documents", "chosen", "thread" (another is open) or "answered". */
export const emit = (name) => events.dispatchEvent(new Event(name));

export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, () => listener());
}

export const findDocument = (docId) => state.documents.find((doc) => doc.doc_id === docId);

export const chosenDocuments = () => state.documents.filter((doc) => state.chosen.has(doc.source));

export const chosenSources = () => chosenDocuments().map((doc) => doc.source);

export function choose(sources) {
  state.chosen = new Set(sources);
  inTab.set(CHOSEN_KEY, JSON.stringify(sources));
  emit("chosen");
}
