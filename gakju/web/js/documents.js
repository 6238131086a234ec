// The collection's documents as the server lists them, and the products whose editions they are.

import * as api from "./api.js";
import { dotted, t } from "./language.js";
import { notify } from "./notices.js";
import { choose, chosenSources, emit, findDocument, findSource, state } from "./state.js";

const PAGED = /\.(pdf|png|jpe?g|tiff?)$/i;

let lastListing = null;

/** Others add and replace documents too, so this is also called whenever citations are about to be shown. */
export async function loadDocuments() {
  const listing = await api.listDocuments();
  if (JSON.stringify(listing) === lastListing) return;
  lastListing = JSON.stringify(listing);
  const { collection, collections } = listing;
  // Records can name pages too, but only a PDF or a photo has pages to show.
  const documents = listing.documents.map((doc) => ({ ...doc, pages: PAGED.test(doc.source) ? doc.pages : null }));
  Object.assign(state, { collection, collections: Object.keys(collections), documents });
  chooseStored([...state.chosen]);
  emit("documents");
}

/** Ticks those that are still stored, and names the others: without their ticks, other documents would answer. */
export function chooseStored(sources) {
  const gone = sources.filter((source) => !findSource(source));
  choose(sources.flatMap((source) => findSource(source)?.source ?? []));
  if (gone.length) notify(new Error(t("chosenGone", gone.join(", "))));
}

export const setChosen = (documents, isChosen) => {
  const sources = documents.map((doc) => doc.source);
  choose([...chosenSources().filter((source) => !sources.includes(source)), ...(isChosen ? sources : [])]);
};

/** Each product as the list of its editions, the newest first. */
export function productsOf(documents) {
  const newestFirst = (one, other) => (other.effective_date ?? "").localeCompare(one.effective_date ?? "");
  const products = Map.groupBy(documents, (doc) => doc.product_id || doc.source);
  return [...products.values()].map((editions) => editions.toSorted(newestFirst));
}

export const editionsOf = (doc) => productsOf(state.documents).find((editions) => editions.includes(doc));

/** The issuer and the title, with what tells it from the product's other editions if it has any. */
export function nameOf(doc) {
  const hasOthers = state.documents.some((other) => other !== doc && other.label === doc.label);
  return dotted(doc.label, hasOthers && editionOf(doc));
}

export const editionOf = (doc) => (doc.effective_date ? t("edition", doc.effective_date) : doc.source);

/** The stored document, unless it has been deleted or is no longer the file that was cited. */
export function citedDocument({ kind, doc_id: docId, version }) {
  const doc = kind !== "web" && findDocument(docId);
  return doc && (!version || version === doc.version) ? doc : null;
}

/** A citation from 0.1.0 has no version, so after any change to its document its boxes may lie on other words. */
export const mayHaveMoved = (citation, doc, { answered_at: answeredAt }) =>
  !citation.version && Date.parse(doc.updated_at) > Date.parse(answeredAt);
