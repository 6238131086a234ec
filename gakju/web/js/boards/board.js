// A board is a view that takes the conversation's place for a while. The viewer still opens beside it.

import { button, byId, el, fill, icon } from "../dom.js";
import { t } from "../language.js";
import { clearNotice, errorBox, loadingLine } from "../notices.js";
import { hideBoard, showBoard } from "../panels.js";
import { on } from "../state.js";
import { closeViewer } from "../viewer/viewer.js";

let redraw = null;

export function startBoards() {
  on("language", () => byId("board").hidden || redraw());
}

/** `draw` gives the title and then the content, and is called again when the language changes. */
export function openBoard(draw) {
  const leave = () => {
    closeViewer();
    hideBoard();
  };
  redraw = () => {
    const [title, ...content] = draw();
    const back = button(".button.quiet.back", leave, icon("left"), t("backToQuestions"));
    fill(byId("board"), el("div.board", {}, back, el("h2", { id: "board-title" }, title), content));
  };
  clearNotice();
  closeViewer();
  redraw();
  showBoard();
}

const latest = new WeakMap();

/** Fills the element with what `load` resolves to. Of two loads into one element, the later wins. */
export async function loadInto(element, load, words = t("loading")) {
  const loading = load().catch((error) => errorBox(error, () => loadInto(element, load, words)));
  latest.set(element, loading);
  fill(element, loadingLine(words));
  const content = await loading;
  if (latest.get(element) === loading) fill(element, content);
}
