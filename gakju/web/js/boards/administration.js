// For admins: how much is asked and how it goes, what got no sure answer, the keys, and the audit trail.

import * as api from "../api.js";
import { button, el, fill } from "../dom.js";
import { dateAndTime, dotted, numeral, shortDate, t } from "../language.js";
import { table } from "../prose.js";
import { state } from "../state.js";
import { loadInto, openBoard } from "./board.js";
import { keysView } from "./keys.js";

const DAYS = 30;

export function showAdministration() {
  const views = { overview: overviewView, keys: keysView, audit: auditView };
  let shown = "overview";
  openBoard(() => {
    const [tabs, content] = [el("div.switch"), el("div.result")];
    const show = (name) => {
      shown = name;
      const tab = (other) => {
        const attributes = { type: "button", "aria-pressed": String(other === name), "data-key": other };
        return el("button", { ...attributes, onclick: () => show(other) }, t("adminViews")[other]);
      };
      fill(tabs, Object.keys(views).map(tab));
      loadInto(content, views[name]);
    };
    show(shown);
    return [t("administration"), tabs, content];
  });
}

const listed = (head, rows) => (rows.length ? table([head, ...rows]) : el("p.empty", {}, t("nothingYet")));

const oneOfSeveral = (collection) => (state.collections.length > 1 || collection !== state.collection) && collection;

const countsOf = (counts) =>
  [
    counts.questions,
    counts.partial,
    counts.declines,
    counts.thumbs_down,
    counts.input_tokens + counts.output_tokens,
  ].map(numeral);

async function overviewView() {
  const [{ total, days, unsure }, complaints] = await Promise.all([api.overview(DAYS), api.listComplaints()]);
  const totals = countsOf(total).map((count, n) => el("div", {}, el("dt", {}, t("counts")[n]), el("dd", {}, count)));
  const busyDays = days.filter((day) => day.questions || day.thumbs_down).reverse();
  const byDay = table([[t("day"), ...t("counts")], ...busyDays.map((day) => [day.day, ...countsOf(day)])]);
  const unsureRow = ({ question, collection, status, times, last_at: last }) => [
    [question, el("small", {}, oneOfSeveral(collection))],
    t("statuses")[status],
    numeral(times),
    shortDate(last),
  ];
  const complaintRow = ({ question, comment }) => [question, comment];
  return [
    el("h3", {}, t("lastDays", DAYS)),
    el("dl.totals", {}, totals),
    chart(days),
    el("details", {}, el("summary", {}, t("byDay")), byDay),
    el("h3", {}, t("unsureQuestions")),
    el("p.legend", {}, t("unsureHelp")),
    listed(t("unsureColumns"), unsure.map(unsureRow)),
    el("h3", {}, t("complaints")),
    listed(t("complaintColumns"), complaints.map(complaintRow)),
  ];
}

/** A bar for each day. The table under it has the same figures for a screen reader. */
function chart(days) {
  const most = Math.max(1, ...days.map((day) => day.questions));
  const bars = days.map((day) => {
    const bar = el("span", { title: `${day.day}: ${day.questions}` });
    bar.style.height = `${(100 * day.questions) / most}%`;
    return bar;
  });
  const ends = [days[0].day, t("mostInADay", numeral(most)), days.at(-1).day].map((words) => el("small", {}, words));
  return el("div.chart", { "aria-hidden": "true" }, el("div.bars", {}, bars), el("div.ends", {}, ends));
}

async function auditView() {
  const result = el("div");
  let events = [];
  const load = async () => {
    const older = await api.listEvents(events.length);
    events = [...events, ...older.events.reverse()];
    const more = older.hasMore && button(".button", () => loadInto(result, load), t("more"));
    return [listed(t("auditColumns"), events.map(eventRow)), more];
  };
  return fill(result, await load());
}

function eventRow({ at, user, action, collection, question, editions = [], citations = [], document, key }) {
  const edition = (doc) => dotted(doc.source, doc.effective_date);
  const cited = citations.map(({ url, path, page }) => url ?? dotted(path?.at(-1), page && t("page", page)));
  const details = [oneOfSeveral(collection), editions.map(edition).join(", "), [...new Set(cited)].join(", ")].filter(Boolean);
  const subject = question ?? (document && edition(document)) ?? (key && dotted(key.name, t("roles")[key.role]));
  return [
    dateAndTime(at),
    user,
    t("actions")[action] ?? action,
    [subject, details.map((line) => el("small", {}, line))],
  ];
}
