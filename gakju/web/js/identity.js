// The dialog that corrects whose a document is, what it is called, since when it applies, and of what it is an edition.

import * as api from "./api.js";
import { editionsOf, loadDocuments, productsOf } from "./documents.js";
import { el, options } from "./dom.js";
import { field, formDialog } from "./forms.js";
import { t } from "./language.js";
import { state } from "./state.js";

export function editIdentity(doc) {
  const text = (value) => el("input", { type: "text", value, autocomplete: "off" });
  const inputs = {
    issuer: text(doc.issuer),
    title: text(doc.title),
    effective_date: text(doc.effective_date),
    aliases: text(doc.aliases.join(", ")),
    product_id: productChoice(doc),
  };
  const shown = new Map(Object.values(inputs).map((input) => [input, input.value]));
  const send = async (edit) => {
    await api.editDocument(doc, edit);
    await loadDocuments();
  };
  // Only what was changed is sent, so that the rest goes on following the file.
  const save = () => {
    const changed = Object.entries(inputs).filter(([, input]) => input.value !== shown.get(input));
    const edit = changed.map(([name, { value }]) => [name, name === "aliases" ? value.split(",") : value]);
    return edit.length && send(Object.fromEntries(edit));
  };
  const content = [
    el("p", {}, doc.source),
    field(t("issuer"), inputs.issuer),
    field(t("productName"), inputs.title),
    field(t("effectiveDate"), inputs.effective_date, t("dateHelp")),
    field(t("aliases"), inputs.aliases, t("aliasesHelp")),
    field(t("editionOf"), inputs.product_id),
  ];
  const undo = doc.edited.length ? { [t("undoEdits")]: () => send({ reset: true }) } : {};
  formDialog(t("identity"), content, { ...undo, [t("save")]: save });
}

function productChoice(doc) {
  const others = productsOf(state.documents.filter((other) => other !== doc));
  // Any id that no other document has parts it from its editions.
  const alone = editionsOf(doc).length > 1 ? `product-${Date.now().toString(36)}` : doc.product_id;
  const choices = [[alone, t("ownProduct")], ...others.map(([newest]) => [newest.product_id, newest.label])];
  return el("select", {}, options(choices, doc.product_id));
}
