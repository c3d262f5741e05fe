/** The control under each answer, its summary, and the chat that it opens. */

import { byId, chips, complain, composer, copyOf, element, focusOn, server, sources } from "./page.js";

const QUESTIONS = [
  "Which of my data was used?",
  "Who can see this?",
  "Did an AI write this?",
  "How long do you keep my data?",
];
const LABELS = { icon: "", question: "How was this answered?" };
// A pointer or the Tab key that is only passing through has read nothing.
const READING_MS = 500;

const pane = byId("insights");
const logged = new Set();
let subject;
let tip;

function log({ id }, action, means) {
  if (logged.has(`${id} ${action}`)) return;
  logged.add(`${id} ${action}`);
  server.request(`answers/${id}/look/`, { action, means }).catch(() => logged.delete(`${id} ${action}`));
}

function summaryOf({ summary }) {
  const list = copyOf("summary");
  list.querySelector(".how").textContent = summary.how;
  list.querySelector(".data").textContent = summary.data;
  return list;
}

export function controlFor(exchange, look) {
  const control = copyOf("control");
  const [button, card] = control.children;
  const label = LABELS[look] ?? "Insights";
  button.querySelector("span").textContent = label;
  button.ariaLabel = label || "Insights";
  card.prepend(Object.assign(summaryOf(exchange), { id: `summary-${exchange.id}` }));
  button.setAttribute("aria-describedby", `summary-${exchange.id}`);

  let pointer;
  const show = (means) => showTip(exchange, button, card, means);
  const hide = () => tip?.card === card && hideTip();
  control.onpointerenter = ({ pointerType }) => pointerType === "touch" || show("mouse");
  control.onpointerleave = ({ pointerType }) => pointerType === "touch" || hide();
  control.onpointerdown = ({ pointerType }) => (pointer = pointerType === "touch" ? "touch" : "mouse");
  button.onfocus = () => button.matches(":focus-visible") && show("keyboard");
  button.onblur = () => tip?.means === "keyboard" && hide();
  control.onclick = ({ detail }) => {
    const means = detail && pointer ? pointer : "keyboard";
    // A finger cannot hover, so its first tap stands in for that.
    if (means === "touch" && card.hidden) show(means);
    else open(exchange, button, means);
  };
  return control;
}

function showTip(exchange, button, card, means) {
  hideTip();
  const timer = setTimeout(log, means === "touch" ? 0 : READING_MS, exchange, "viewed", means);
  tip = { button, card, means, timer };
  card.hidden = false;
  placeTip();
}

function placeTip() {
  if (!tip) return;
  const { top, bottom } = tip.button.getBoundingClientRect();
  const height = tip.card.offsetHeight;
  const fitsBelow = bottom + height <= innerHeight;
  tip.card.style.top = `${fitsBelow ? bottom : Math.max(0, top - height)}px`;
}

function hideTip() {
  if (!tip) return;
  clearTimeout(tip.timer);
  tip.card.hidden = true;
  tip = null;
}

function open(exchange, button, means) {
  hideTip();
  subject = { exchange, button };
  log(exchange, "opened", means);
  byId("about").textContent = exchange.answer;
  byId("gist").replaceChildren(summaryOf(exchange));
  byId("insight-log").replaceChildren(...exchange.insights.map(insightRow));
  suggest();
  complain(pane, "");
  [pane.hidden, byId("chat").inert] = [false, true];
  focusOn(pane);
}

function close() {
  [pane.hidden, byId("chat").inert] = [true, false];
  subject.button.focus();
  hideTip();
}

function insightRow({ question, from_trace, from_documents, citations, note }) {
  const part = (heading, lines) =>
    lines.length ? element("div", "", element("h3", "", heading), ...lines.map((line) => element("p", "", line))) : "";
  const reply = element(
    "div",
    "answer",
    part("From this answer's record", from_trace ? [from_trace] : []),
    part("From the privacy documents", from_documents),
    note && element("p", "", note),
    sources(citations),
  );
  return element("div", "exchange", element("p", "asked", question), reply);
}

function suggest() {
  const asked = subject.exchange.insights.map(({ question }) => question);
  pane.querySelector(".chips").replaceChildren(...chips(QUESTIONS.filter((each) => !asked.includes(each)), ask));
}

const ask = composer(pane, async (text) => {
  const { exchange } = subject;
  const insight = await server.request(`answers/${exchange.id}/ask/`, { text });
  exchange.insights.push(insight);
  if (subject.exchange !== exchange) return;
  byId("insight-log").append(insightRow(insight));
  suggest();
});

/** Puts away the summary or else the chat. False if neither was showing. */
export function dismiss() {
  if (tip) hideTip();
  else if (!pane.hidden) close();
  else return false;
  return true;
}

byId("back").onclick = close;
addEventListener("scroll", placeTip, true);
addEventListener("pointerdown", ({ target }) => target.closest(".control") || hideTip());
