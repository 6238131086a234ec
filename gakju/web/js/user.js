// Who is signed in.

import * as api from "./api.js";
import { showAdministration } from "./boards/administration.js";
import { byId, el, fill } from "./dom.js";
import { t } from "./language.js";
import { notify } from "./notices.js";
import { inTab } from "./preferences.js";
import { emit, hasRole, on, state } from "./state.js";
import { hasToken } from "./token.js";

const DEFAULT_COLLECTION = "default";

export function startUser() {
  byId("administration").addEventListener("click", showAdministration);
  byId("sign-out").addEventListener("click", () => {
    inTab.clear();
    startAfresh();
  });
  on("token", () => state.user && checkUser().catch(notify));
  on("user language", draw);
}

export async function loadUser() {
  state.user = await api.me();
  const own = state.user.collections;
  if (own?.length && !own.includes(DEFAULT_COLLECTION)) state.collection ??= own[0];
  emit("user");
}

/** A key that is given later may be another person's, who must not be left with this one's conversation. */
async function checkUser() {
  const { name } = state.user;
  await loadUser();
  if (state.user.name !== name) startAfresh();
}

const startAfresh = () => {
  history.replaceState(null, "", location.pathname);
  location.reload();
};

function draw() {
  if (!state.user) return;
  byId("administration").hidden = !hasRole("admin");
  byId("user").hidden = !hasToken();
  fill(byId("user-name"), state.user.name, el("small", {}, t("roles")[state.user.role]));
}
