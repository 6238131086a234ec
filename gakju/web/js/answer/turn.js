// One question, from its first step to its answer.

import { announce, el, fill, icon } from "../dom.js";
import { failureOf, fromServer, languageOf, t } from "../language.js";
import { errorBox, warningBox } from "../notices.js";
import { actions } from "./actions.js";
import { answerBody, previewBody } from "./body.js";
import { Footnoted } from "./footnoted.js";
import { footnoteList, leftOut } from "./footnotes.js";
import { choices, headlineOf, scopeLine } from "./scope.js";

// Over this many characters, a question is too heavy as a headline.
const LONG_QUESTION = 70;
const STANDING_ICONS = {
  checked: "check",
  quoted: "quote",
  partial: "alert",
  unsure: "alert",
  declined: "dash",
  fromWeb: "globe",
};

/** Its `answer` is rag_workflow's output with `message_id` and `codes`, and if it was reopened, `answered_at` and `feedback`. */
export class Turn extends Footnoted {
  threadId = null;
  #ask;
  #isLatest = true;
  #steps = [];
  #draft = "";
  #draftLabel = "draft";
  #failure = null;

  /** `ask` sends the reply to a question back. */
  constructor(question, ask) {
    super(el("article.turn"));
    this.#ask = ask;
    this.question = question;
    this.draw();
  }

  static reopened(threadId, answer, ask) {
    const turn = Object.assign(new Turn(answer.question, ask), { threadId, answer });
    turn.draw();
    return turn;
  }

  /** In the reader's language, where two of them can read the same. */
  get warnings() {
    return [...new Set(this.answer.warnings.map((warning) => fromServer(warning, this.answer.codes)))];
  }

  begin(threadId, question) {
    Object.assign(this, { threadId, question });
    this.draw();
  }

  setLatest(isLatest) {
    this.#isLatest = isLatest;
    if (this.answer?.clarification) this.draw();
  }

  follow(event) {
    // A draft only ever grows at its end, or starts again at offset 0.
    if (event.type === "draft") {
      this.#draft = (event.offset ? this.#draft : "") + event.text;
      this.#draftLabel = event.preview ? "preview" : "draft";
    }
    if (event.type === "progress") this.#step(event);
    this.draw();
  }

  finish(threadId, answer) {
    Object.assign(this, { threadId, answer });
    this.draw();
    announce(answer.clarification?.question ?? t("answerReady", this.#standingInWords(), answer.citations.length));
  }

  /** The draft goes: it was never checked. */
  fail(error, retry) {
    this.#failure = { error, retry };
    this.draw();
    announce(error.message);
  }

  draw() {
    const asked = headlineOf(this);
    const heading = el(asked.length > LONG_QUESTION ? "h2.long" : "h2", { lang: languageOf(asked) }, asked);
    this.element.ariaBusy = !this.answer && !this.#failure;
    if (this.#failure) fill(this.element, heading, errorBox(this.#failure.error, this.#failure.retry));
    else fill(this.element, heading, this.answer ? this.#answered() : this.#running());
  }

  #step({ step, task }) {
    // The two checks run side by side, and each subtask reports its own search.
    const name = step === "grader" ? "hallucination" : step;
    if (this.#steps.at(-1)?.name === name) return;
    // A step that comes round again takes back those after it: a check that failed must not keep its tick.
    const earlier = this.#steps.findIndex((done) => done.name === name);
    const round = earlier < 0 ? 1 : this.#steps.splice(earlier)[0].round + 1;
    this.#steps.push({ name, task, round });
    announce(t("steps")[name] ?? task);
  }

  #running() {
    const steps = this.#steps.map(({ name, task, round }) => t("round", t("steps")[name] ?? task, round));
    const items = (steps.length ? steps : [t("sending")]).map((words, index, all) => {
      const now = index === all.length - 1;
      return el("li", { "aria-current": now && "step" }, now ? el("span.spinner") : icon("check"), words);
    });
    const label = el("p.label", {}, t(this.#draftLabel));
    const body = this.#draftLabel === "preview" ? previewBody : answerBody;
    const draft = this.#draft && el("div.draft", {}, label, body(this.#draft, this));
    return [el("ol.steps", {}, items), draft];
  }

  #answered() {
    const { status, error, final_answer: markdown, clarification, not_held: notHeld } = this.answer;
    const warned = this.warnings.map(warningBox);
    if (status === "error") return [warned, errorBox(failureOf({ error: error ?? markdown }))];
    if (clarification) return [warned, choices(clarification, this.#isLatest, this.#ask)];
    const badge = (name) => el(`span.badge.${name}`, {}, icon(STANDING_ICONS[name]), t("standing")[name]);
    const badges = this.#standing().map(badge);
    if (notHeld?.length) badges.unshift(el("span.badge.not-held", {}, icon("dash"), t("notHeld")));
    return [
      scopeLine(this.answer, headlineOf(this)),
      badges.length > 0 && el("p.badges", {}, badges),
      warned,
      answerBody(markdown, this),
      footnoteList(this),
      leftOut(this.answer),
      actions(this, this.#standingInWords()),
    ];
  }

  /** How far the answer can be relied on. A greeting has no standing, and the web's word is never "checked". */
  #standing() {
    const { status, mode, claims, citations } = this.answer;
    if (status === "no_answer") return ["declined"];
    if (status === "partial" && claims.length && claims.every((claim) => claim.unsure)) return ["unsure"];
    const web = citations.some((citation) => citation.kind === "web");
    const own = citations.some((citation) => citation.kind !== "web");
    return [
      status === "partial" && "partial",
      web && "fromWeb",
      own && mode === "extractive" && "quoted",
      own && !web && mode === "llm" && status === "answered" && "checked",
    ].filter(Boolean);
  }

  #standingInWords() {
    return this.#standing()
      .map((name) => t("standing")[name])
      .join(", ");
  }
}
