import { BrowserCall, elapsed } from "./call.js";
import { showPanels } from "./panels.js";

const byId = (id) => document.getElementById(id);
const suggestedLines = JSON.parse(byId("suggested-lines").textContent);

let call;
let ticker;
let suggestingFor;

const onCall = () => call && !call.over;

const page = {
  connected() {
    show("live", call.voice ? "Connected. Speak after the greeting." : "Typed call");
    byId("mute").hidden = !call.voice;
    const began = Date.now();
    clearInterval(ticker);
    ticker = setInterval(() => tick(began), 150);
  },

  updated({ panels, asking, ended, disposition, url }) {
    Object.assign(byId("record"), { href: url, hidden: false });
    if (ended) byId("status").textContent = `Call ended: ${disposition.toLowerCase()}`;
    else if (onCall()) suggest(asking);
    showPanels(panels);
  },

  ended(problem) {
    clearInterval(ticker);
    show("idle", problem ? "Not connected" : "Call ended");
    Object.assign(byId("error"), { textContent: problem ?? "", hidden: !problem });
    byId("mute").hidden = true;
    byId("clock").textContent = "";
    allowTyping(true);
    suggest("");
  },
};

function start({ spoken }) {
  call?.discard();
  call = new BrowserCall(page, "/studio/call/");
  const details = new FormData(byId("dial"));
  call.start(() => dial(byId("dial").action, details), spoken ? byId("speaker") : null);
  byId("error").hidden = true;
  byId("mute").ariaPressed = "false";
  allowTyping(!spoken);
  show("connecting", "Calling…");
}

async function dial(url, body) {
  const response = await fetch(url, { method: "POST", body, redirect: "manual" }).catch(() => {
    throw new Error("Ori is not answering. Check that it is still running.");
  });
  if (response.ok) return response.json();
  if (response.status === 400) throw new Error((await response.json()).error);
  throw new Error("The call could not be placed. Reload the page: you may have been signed out.");
}

function say(text) {
  if (!text.trim()) return;
  if (!onCall()) start({ spoken: false });
  call.say(text);
}

function show(state, status) {
  byId("studio").dataset.state = state;
  byId("status").textContent = status;
  byId("call-label").textContent = state === "idle" ? "Call" : "Hang up";
  byId("settings").disabled = state !== "idle";
}

function allowTyping(allowed) {
  for (const control of [...byId("composer").elements, ...byId("suggestions").children]) {
    control.disabled = !allowed;
  }
  byId("line").placeholder = allowed ? byId("line").ariaLabel : "Ori is listening: say it aloud";
}

function suggest(asking) {
  if (asking === suggestingFor) return;
  suggestingFor = asking;
  const hadFocus = byId("suggestions").contains(document.activeElement);
  const chips = (suggestedLines[asking] ?? Object.values(suggestedLines)[0]).map((line) =>
    Object.assign(document.createElement("button"), {
      className: "chip",
      textContent: line,
      disabled: byId("line").disabled,
      onclick: () => say(line),
    }),
  );
  byId("suggestions").replaceChildren(...chips);
  if (hadFocus) chips[0].focus({ preventScroll: true });
}

async function tick(began) {
  byId("clock").textContent = elapsed(began);
  byId("call").style.setProperty("--level", (await call.voice?.level()) ?? 0);
}

byId("call").onclick = () => (onCall() ? call.hangUp() : start({ spoken: true }));

byId("mute").onclick = () => {
  byId("mute").ariaPressed = String(call.voice.toggleMute());
};

document.querySelector("#business, #load")?.addEventListener("change", ({ target }) => target.form.submit());

byId("dial").onsubmit = (event) => {
  event.preventDefault();
  byId("call").focus();
};

byId("composer").onsubmit = (event) => {
  event.preventDefault();
  say(byId("line").value);
  byId("line").value = "";
};

suggest("");
