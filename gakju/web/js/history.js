// The list of past threads.

import * as api from "./api.js";
import { button, byId, el, fill, iconButton } from "./dom.js";
import { languageOf, shortDate, t } from "./language.js";
import { askUser, notify } from "./notices.js";
import { closeDrawer, hideBoard } from "./panels.js";
import { on, state } from "./state.js";

const AT_A_TIME = 30;
const MOST_AT_ONCE = 1000; // the route's limit

let threads = [];
let hasOlder = false;

export function startHistory() {
  on("thread language", draw);
  on("asked", () => loadThreads().catch(notify));
}

/** Adds the threads after those `known`, or with none loads again as many as are shown. */
export async function loadThreads(known = []) {
  const limit = known.length ? AT_A_TIME : Math.min(MOST_AT_ONCE, Math.max(AT_A_TIME, threads.length));
  const more = await api.listThreads(known.length, limit);
  threads = [...new Map([...known, ...more].map((thread) => [thread.thread_id, thread])).values()];
  hasOlder = more.length === limit;
  draw();
}

function draw() {
  const older = button(".button.quiet", () => loadThreads(threads).catch(notify), t("older"));
  const rows = threads.length ? threads.map(row) : el("li.empty", {}, t("noThreads"));
  fill(byId("threads"), rows, hasOlder && el("li", {}, older));
}

function row(thread) {
  const link = el(
    "a.name",
    {
      href: `#${thread.thread_id}`,
      title: thread.title,
      "aria-current": thread.thread_id === state.threadId && "page",
      "data-key": thread.thread_id,
      onclick: () => {
        closeDrawer();
        hideBoard();
      },
    },
    el("span", { lang: languageOf(thread.title) }, thread.title),
    el("small", {}, shortDate(thread.updated_at)),
  );
  return el(
    "li.row",
    {},
    link,
    iconButton("trash", t("removeNamed", thread.title), () => remove(thread)),
  );
}

async function remove(thread) {
  if ((await askUser(t("removeThread"), thread.title, t("remove"))) < 0) return;
  try {
    await api.removeThread(thread.thread_id);
    if (thread.thread_id === state.threadId) location.hash = "";
    await loadThreads();
    byId("threads").querySelector("a")?.focus();
  } catch (error) {
    closeDrawer();
    notify(error);
  }
}
