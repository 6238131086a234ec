// Starts the page.

import * as api from "./api.js";
import { startBoards } from "./boards/board.js";
import { ask, openThread, startConversation, stop } from "./conversation.js";
import { loadDocuments } from "./documents.js";
import { byId, icon } from "./dom.js";
import { loadThreads, startHistory } from "./history.js";
import { startLanguage } from "./language.js";
import { startLibrary } from "./library.js";
import { notify } from "./notices.js";
import { startPanels, viewerFitsBeside } from "./panels.js";
import { startQuestion } from "./question.js";
import { state } from "./state.js";
import { startTheme } from "./theme.js";
import { startUploads } from "./uploads.js";
import { loadUser, startUser } from "./user.js";
import { closeViewer, startViewer } from "./viewer/viewer.js";
import { startWelcome } from "./welcome.js";

const RECONNECT_MS = 3000;
let reconnecting = null;

async function connect() {
  clearTimeout(reconnecting);
  try {
    state.server = await api.status();
    await loadUser();
    await Promise.all([loadDocuments(), loadThreads()]);
  } catch (error) {
    if (error.status === 0) reconnecting = setTimeout(connect, RECONNECT_MS);
    return notify(error, connect);
  }
  await openThread();
  // On a phone, focus would raise the keyboard over the page.
  if (viewerFitsBeside()) byId("question").focus();
}

for (const element of document.querySelectorAll("[data-icon]")) element.prepend(icon(element.dataset.icon));
startLanguage();
startTheme();
startPanels(closeViewer);
startUser();
startBoards();
startLibrary();
startUploads();
startHistory();
startWelcome(ask);
startQuestion({ onAsk: ask, onStop: stop });
startConversation();
startViewer();
// A tab that was in the background catches up with what colleagues have changed.
document.addEventListener("visibilitychange", () => !document.hidden && state.user && loadDocuments().catch(notify));
connect();
