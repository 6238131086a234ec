// What the parts of the page share, and the events by which they tell each other of a change.

import { inTab } from "./preferences.js";

// By the address, so that each collection has its own ticks.
const CHOSEN_KEY = `chosen${location.search}`;

export const ROLES = ["reader", "editor", "admin"];

export const state = {
  /** The server's mode and limits. Null until it has answered. */
  server: null,
  /** `name`, `role` and `collections`. Null until the server has said. */
  user: null,
  collection: new URLSearchParams(location.search).get("collection"),
  collections: [],
  documents: [],
  /** Sources that the user has ticked. With none, every document is asked. */
  chosen: new Set(JSON.parse(inTab.get(CHOSEN_KEY) ?? "[]")),
  threadId: null,
  /** The filter's `as_of` and `holds`, for this conversation. */
  contract: {},
  /** The sources that the last answer was from. */
  discussed: [],
};

const events = new EventTarget();

/** "language", "documents", "chosen", "contract", "thread" (another is open), "asked", "token" or "user". */
export const emit = (name) => events.dispatchEvent(new Event(name));

export function on(names, listener) {
  for (const name of names.split(" ")) events.addEventListener(name, () => listener());
}

export const findDocument = (docId) => state.documents.find((doc) => doc.doc_id === docId);

/** By either of the names that a filter takes. */
export const findSource = (name) => state.documents.find((doc) => doc.source === name) ?? findDocument(name);

/** Only to hide what would be refused. The server decides. */
export const hasRole = (role) => ROLES.indexOf(state.user?.role) >= ROLES.indexOf(role);

export const chosenDocuments = () => state.documents.filter((doc) => state.chosen.has(doc.source));

export const chosenSources = () => chosenDocuments().map((doc) => doc.source);

export function choose(sources) {
  state.chosen = new Set(sources);
  inTab.set(CHOSEN_KEY, JSON.stringify(sources));
  emit("chosen");
}

export function setContract({ as_of, holds }) {
  state.contract = { as_of: as_of || undefined, holds: holds?.length ? holds : undefined };
  emit("contract");
}
