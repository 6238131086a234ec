// The keys by which people sign in: listing, adding and revoking them.

import * as api from "../api.js";
import { button, el, fill, icon, options } from "../dom.js";
import { field, formDialog } from "../forms.js";
import { t } from "../language.js";
import { askUser, notify } from "../notices.js";
import { table } from "../prose.js";
import { ROLES, state } from "../state.js";
import { keepToken } from "../token.js";
import { loadUser } from "../user.js";

export async function keysView() {
  const [made, list] = [el("div", { role: "status" }), el("div")];
  const reload = async () => {
    const keys = await api.listKeys();
    const rows = keys.map((key) => keyRow(key, reload));
    fill(list, keys.length ? table([t("keyColumns"), ...rows]) : el("p.empty", {}, t("noKeys")));
  };
  const onMade = ({ name, token }) => {
    const shown = el("input", { readonly: true, value: token, onfocus: () => shown.select() });
    fill(made, el("div.new-key", {}, field(t("keyOf", name), shown, t("keyShownOnce"))));
    return reload();
  };
  await reload();
  return [
    el(
      "div.buttons.downloads",
      {},
      button(".button", () => addKey(onMade), icon("plus"), t("addKey")),
    ),
    made,
    list,
  ];
}

function keyRow({ name, role, collections, revoked_at: revoked }, reload) {
  const revoke = async () => {
    if ((await askUser(t("revokeKey"), t("revokeHelp", name), t("revoke"))) < 0) return;
    await api.revokeKey(name).then(reload).catch(notify);
  };
  const action = el(
    "button.button",
    { type: "button", "aria-label": `${t("revoke")}: ${name}`, onclick: revoke },
    t("revoke"),
  );
  return [name, t("roles")[role], collections?.join(", ") ?? t("allCollections"), revoked ? t("revoked") : action];
}

/** The first key closes an open server. So it is an admin's, and this tab signs in with it. */
function addKey(onMade) {
  const isFirst = !state.server.token_required;
  const name = el("input", { type: "text", required: true, autocomplete: "off" });
  const role = el("select", {}, options((isFirst ? ["admin"] : ROLES).map((each) => [each, t("roles")[each]])));
  const collections = el("input", { type: "text", value: state.user.collections?.join(", ") });
  const add = async () => {
    const named = collections.value
      .split(",")
      .map((each) => each.trim())
      .filter(Boolean);
    const key = await api.addKey({ name: name.value, role: role.value, collections: named.length ? named : null });
    if (isFirst) {
      keepToken(key.token);
      state.server.token_required = true;
    }
    await Promise.all([onMade(key), loadUser()]);
  };
  const content = [
    isFirst && el("p", {}, t("firstKey")),
    field(t("keyName"), name),
    field(t("role"), role, t("rolesHelp")),
    !isFirst && field(t("keyCollections"), collections, t("keyCollectionsHelp")),
  ];
  formDialog(t("addKey"), content, { [t("add")]: add });
}
