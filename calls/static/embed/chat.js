import { enableCalls } from "./calling.js";
import { controlFor, dismiss } from "./insights.js";
import { byId, chips, complain, composer, element, focusOn, scrollToEnd, server, sources } from "./page.js";

// By what the receptionist has just asked. With no booking or message in hand, it has asked nothing.
const SUGGESTIONS = {
  "": ["I'd like to book a visit", "I'd like to speak to a person", "What are your hours?"],
  confirm: ["Yes", "No"],
  check: ["Yes", "No"],
};

const pane = byId("chat");
const shown = new Set();
let hostOrigin;

function withMarks(paragraph, citations) {
  const numbers = citations.map(({ number }) => `${number}`);
  return paragraph
    .split(/ ?\[(\d+)\]/)
    .map((piece, index) => (index % 2 === 0 ? piece : numbers.includes(piece) ? element("sup", "number", piece) : ` [${piece}]`));
}

function row(exchange, look) {
  const { asked, answer, citations } = exchange;
  const paragraphs = answer.split("\n\n").map((each) => element("p", "", ...withMarks(each, citations)));
  return element(
    "div",
    "exchange",
    asked && element("p", "asked", asked),
    element("div", "answer", ...paragraphs, sources(citations)),
    controlFor(exchange, look),
  );
}

function show({ exchanges, look, asking }) {
  for (const exchange of exchanges.filter(({ id }) => !shown.has(id))) {
    shown.add(exchange.id);
    byId("log").append(row(exchange, look));
  }
  const lines = (SUGGESTIONS[asking] ?? []).filter((line) => asking || line !== exchanges.at(-1)?.asked);
  pane.querySelector(".chips").replaceChildren(...chips(lines, say));
  byId("errand").hidden = !asking;
  scrollToEnd(pane);
}

const refresh = (path, body) => server.request(path, body).then(show, (error) => complain(pane, error.message));
const say = composer(pane, async (text) => show(await server.request("say/", { text })));
const hangUp = byId("call") && enableCalls(show);

function close() {
  // A microphone must not stay open behind a closed chat.
  hangUp?.();
  parent.postMessage("close", hostOrigin);
}

addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || !data?.token) return;
  if (!server.token) {
    [server.token, hostOrigin] = [data.token, origin];
    document.documentElement.style.colorScheme = data.scheme;
    refresh("conversation/");
  }
  if (document.hasFocus()) focusOn(byId("insights").hidden ? pane : byId("insights"));
});
addEventListener("keydown", ({ key }) => key === "Escape" && !dismiss() && close());
byId("close").onclick = close;
byId("end").onclick = () => refresh("end/", {}).then(() => focusOn(pane));

const { colour, ink } = document.body.dataset;
document.body.style.setProperty("--colour", colour);
document.body.style.setProperty("--on-colour", ink);
