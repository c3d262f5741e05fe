import { VoiceLink } from "./microphone.js";
import { openSocket } from "./panels.js";

const CONNECTING_MS = 30_000;
const NO_AUDIO =
  "No sound could reach Ori's voice worker, which needs UDP from this browser. Type instead.";

/** One call, spoken or typed. Reports to `page` through connected(), updated() and ended(). */
export class BrowserCall {
  over = false;
  #socket;
  #deadline;
  #unsent = [];

  constructor(page, socketPath) {
    this.page = page;
    this.socketPath = socketPath;
  }

  /** `dial` resolves to the call's token and ICE servers. With no speaker, the call is typed. */
  async start(dial, speaker) {
    try {
      if (speaker) this.voice = await VoiceLink.open(speaker);
      if (this.over) return this.voice?.close();
      const { token, iceServers } = await dial();
      const offer = await this.voice?.offer(iceServers);
      // The caller may have hung up while the browser was asking about the microphone.
      if (this.over) this.voice?.close();
      else this.#connect({ type: "start", token, offer });
    } catch (error) {
      this.#fail(error.message);
    }
  }

  say(text) {
    this.#send({ type: "say", text });
  }

  hangUp() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#send({ type: "hang_up" });
    else this.discard();
    this.#end();
  }

  /** Stop listening for this call's late texts. */
  discard() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #connect(start) {
    this.#socket = openSocket(this.socketPath);
    this.#socket.onopen = () => {
      for (const message of [start, ...this.#unsent.splice(0)]) this.#send(message);
      if (!this.voice) this.page.connected();
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#fail("The connection to Ori was lost, so the call ended.");
    if (!this.voice) return;

    this.voice.onfailure = (error) => this.#fail(error.message);
    this.#deadline = setTimeout(() => this.#fail(NO_AUDIO), CONNECTING_MS);
    this.voice.peer.onconnectionstatechange = ({ target: { connectionState } }) => {
      if (connectionState === "failed") this.#fail(NO_AUDIO);
      if (connectionState === "connected") {
        clearTimeout(this.#deadline);
        this.page.connected();
      }
    };
  }

  #receive(message) {
    if (message.type === "error") this.#fail(message.message);
    if (message.type === "answer" && !this.over) {
      this.voice.peer.setRemoteDescription(message.answer).catch(() => this.#fail(NO_AUDIO));
    }
    if (message.type === "update") {
      if (message.ended) this.#end();
      this.page.updated(message);
    }
  }

  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
    else this.#unsent.push(message);
  }

  #fail(problem) {
    this.discard();
    this.#end(problem);
  }

  #end(problem) {
    clearTimeout(this.#deadline);
    this.voice?.close();
    if (this.over) return;
    this.over = true;
    this.page.ended(problem);
  }
}

/** Minutes and seconds since `began`. */
export function elapsed(began) {
  const seconds = Math.floor((Date.now() - began) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
