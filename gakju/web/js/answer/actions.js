// The row under an answer: copy it, or say whether it helped.

import * as api from "../api.js";
import { button, el, fill, icon, iconButton } from "../dom.js";
import { t } from "../language.js";
import { copyAnswer } from "./copying.js";

export function actions(turn, standing) {
  const outcome = el("span.outcome", { role: "status" });
  const report = async (work, done, failed) => {
    fill(outcome);
    try {
      await work;
      fill(outcome, done);
      return true;
    } catch (error) {
      fill(outcome, el("span.error", {}, failed ?? error.message));
      return false;
    }
  };
  const copy = () => report(copyAnswer(turn, standing), t("copied"), t("notCopied"));

  const comment = el("input", { type: "text", maxlength: 2000, "aria-label": t("comment"), placeholder: t("comment") });
  comment.value = turn.answer.feedback?.comment ?? "";
  comment.addEventListener("input", () => fill(outcome));
  const save = async (feedback, done) => {
    const saved = await report(api.sendFeedback(turn, feedback), done);
    if (saved) turn.answer.feedback = feedback;
    showVote();
    return saved;
  };
  // A comment belongs to its thumb, so the other thumb starts without it.
  const vote = async (helpful) => {
    const isSame = turn.answer.feedback?.helpful === helpful;
    if (!isSame && !(await save({ helpful, comment: "" }, t("voteSaved")))) return;
    if (!isSame) comment.value = "";
    form.hidden = false;
    comment.focus();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    const { helpful } = turn.answer.feedback;
    if (!(await save({ helpful, comment: comment.value.trim() }, t("commentSaved")))) return;
    form.hidden = true;
    (helpful ? up : down).focus();
  };
  const form = el("form.comment", { hidden: true, onsubmit }, comment, el("button.button", {}, t("save")));
  const up = iconButton("thumb", t("helpful"), () => vote(true));
  const down = iconButton("thumb", t("notHelpful"), () => vote(false));
  down.classList.add("upside-down");
  const showVote = () => {
    up.ariaPressed = turn.answer.feedback?.helpful === true;
    down.ariaPressed = turn.answer.feedback?.helpful === false;
  };
  showVote();
  return [el("div.actions", {}, button(".button.quiet", copy, icon("copy"), t("copy")), up, down, outcome), form];
}
