// The customer's contract: its date, and the riders that it has. It is set once for a conversation.

import * as api from "./api.js";
import { editionOf, productsOf } from "./documents.js";
import { el, fill, options } from "./dom.js";
import { field, formDialog, tick, tickedValues } from "./forms.js";
import { dotted, searchable, t } from "./language.js";
import { errorBox, loadingLine } from "./notices.js";
import { choose, chosenSources, setContract, state } from "./state.js";

// What `holds` takes for a contract with no rider.
const MAIN_TERMS = "보통약관";
const SEARCHABLE_FROM = 9;
const NAMED_UP_TO = 2;

/** Empty when nothing is known of it. */
export function contractInWords({ as_of: date, holds }) {
  const riders = holds?.filter((name) => name !== MAIN_TERMS) ?? [];
  const held = riders.length > NAMED_UP_TO ? t("riderCount", riders.length) : riders.join(", ") || t("noRiders");
  return dotted(date && t("contractOf", date), holds?.length && held);
}

export function editContract() {
  const products = productsOf(state.documents);
  const meant = state.chosen.size ? chosenSources() : state.discussed;
  const likely =
    products.length > 1 ? products.filter((all) => all.some((doc) => meant.includes(doc.source))) : products;
  const choices = [["", t("noProduct")], ...products.map(([newest], index) => [index, newest.label])];
  const product = el("select", {}, options(choices, likely.length === 1 ? products.indexOf(likely[0]) : ""));
  const date = el("input", { type: "date", value: state.contract.as_of, max: "9999-12-31" });
  const riders = el("fieldset.riders");
  let holds = state.contract.holds ?? [];

  let shown = null;
  const drawRiders = async () => {
    const edition = product.value && inForce(products[product.value], date.value);
    if (edition === shown) return;
    shown = edition;
    const legend = el("legend", {}, dotted(t("heldRiders"), edition?.effective_date && editionOf(edition)));
    if (!edition) return fill(riders, legend, el("small", {}, holds.join(", ") || t("pickProduct")));
    fill(riders, legend, loadingLine(t("loading")));
    const list = await api
      .listRiders(edition)
      .then((all) => riderList(all, holds, (ticked) => (holds = ticked)), errorBox);
    if (shown === edition) fill(riders, legend, list);
  };
  date.addEventListener("change", drawRiders);
  product.addEventListener("change", () => {
    holds = [];
    drawRiders();
  });
  drawRiders();

  const apply = () => {
    if (product.value) choose(products[product.value].map((doc) => doc.source));
    setContract({ as_of: date.value, holds });
  };
  const content = [field(t("product"), product), field(t("contractDate"), date), riders];
  const clear = contractInWords(state.contract) ? { [t("clear")]: () => setContract({}) } : {};
  formDialog(t("contract"), content, { ...clear, [t("apply")]: apply });
}

/** Only to choose whose riders are listed. The server decides which edition answers. */
const inForce = (editions, date) =>
  date ? (editions.find((doc) => doc.effective_date && doc.effective_date <= date) ?? editions.at(-1)) : editions[0];

/** A held rider that this edition lacks stays in the list, so that nothing is sent which cannot be seen. */
function riderList(riders, holds, onChange) {
  const names = [...new Set([MAIN_TERMS, ...riders.map((rider) => rider.name), ...holds])];
  const rows = names.map((name) =>
    tick(name === MAIN_TERMS ? t("noRiders") : name, { value: name, checked: holds.includes(name) }),
  );
  const [none, ...others] = rows.map((row) => row.firstChild);
  const onchange = ({ target }) => {
    for (const box of target === none ? others : [none]) box.checked = false;
    onChange(tickedValues(list));
  };
  const list = el("div.ticks", { onchange }, rows);
  const oninput = ({ target }) => {
    for (const row of rows) row.hidden = !searchable(row.textContent).includes(searchable(target.value));
  };
  const finder = el("input", { type: "search", placeholder: t("findRider"), "aria-label": t("findRider"), oninput });
  return [names.length >= SEARCHABLE_FROM && finder, list, el("small", {}, t("ridersHelp"))];
}
