/** The call button. The call itself is the studio's. */

import { BrowserCall, elapsed } from "../calls/call.js";
import { byId, complain, focusOn, server } from "./page.js";

export function enableCalls(updated) {
  const pane = byId("chat");
  let call;
  let ticker;

  function showCall(isOn) {
    pane.classList.toggle("calling", isOn);
    clearInterval(ticker);
    byId("clock").textContent = "";
    byId("mute").ariaPressed = "false";
    byId("mute").disabled = true;
  }

  async function tick(began) {
    byId("clock").textContent = elapsed(began);
    byId("pulse").style.setProperty("--level", await call.voice.level());
  }

  const page = {
    updated,
    connected() {
      byId("call-status").textContent = "Connected";
      byId("mute").disabled = false;
      clearInterval(ticker);
      ticker = setInterval(tick, 200, Date.now());
    },
    ended(problem) {
      showCall(false);
      complain(pane, problem);
      focusOn(pane);
    },
  };

  byId("call").onclick = () => {
    call?.discard();
    call = new BrowserCall(page, "call/");
    call.start(() => server.request("dial/", {}), byId("speaker"));
    showCall(true);
    complain(pane, "");
    byId("call-status").textContent = "Calling…";
    byId("hang-up").focus();
  };
  byId("mute").onclick = () => (byId("mute").ariaPressed = String(call.voice.toggleMute()));
  byId("hang-up").onclick = () => call.hangUp();
  return () => call && !call.over && call.hangUp();
}
