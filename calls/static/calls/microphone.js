const PROBLEMS = {
  NotAllowedError:
    "The microphone is blocked. Allow it from your browser's address bar, or type instead.",
  NotFoundError: "No microphone was found. Plug one in, or type instead.",
  NotReadableError: "Another program is using the microphone. Close it, or type instead.",
};
const GATHERING_MS = 2000;

async function microphone() {
  if (!navigator.mediaDevices) {
    throw new Error("Browsers lend the microphone only to HTTPS or localhost. Type instead.");
  }
  try {
    const audio = { echoCancellation: true, channelCount: 1 };
    return (await navigator.mediaDevices.getUserMedia({ audio })).getAudioTracks()[0];
  } catch (error) {
    throw new Error(PROBLEMS[error.name] ?? `The microphone failed: ${error.message}`);
  }
}

/** The microphone and speaker, joined to Ori's voice worker over WebRTC. */
export class VoiceLink {
  onfailure;
  #muted = false;
  #closed = new AbortController();
  #switching = Promise.resolve();

  static async open(speaker) {
    return new VoiceLink(await microphone(), speaker);
  }

  constructor(track, speaker) {
    this.peer = new RTCPeerConnection();
    this.sender = this.peer.addTrack(track);
    this.peer.ontrack = ({ track }) => (speaker.srcObject = new MediaStream([track]));
    navigator.mediaDevices.addEventListener(
      "devicechange",
      () => (this.#switching = this.#switching.then(() => this.#switch()).catch(this.onfailure)),
      { signal: this.#closed.signal },
    );
  }

  /** Carry on with the default microphone when a headset is plugged in or pulled out. */
  async #switch() {
    this.sender.track.stop();
    const track = await microphone();
    track.enabled = !this.#muted;
    if (this.#closed.signal.aborted) track.stop();
    else await this.sender.replaceTrack(track);
  }

  toggleMute() {
    this.#muted = !this.#muted;
    this.sender.track.enabled = !this.#muted;
    return this.#muted;
  }

  /** The offer is sent once, so it has to hold every candidate. */
  async offer(iceServers) {
    this.peer.setConfiguration({ iceServers });
    const gathered = new Promise((resolve) => {
      this.peer.onicecandidate = ({ candidate }) => candidate || resolve();
      setTimeout(resolve, GATHERING_MS);
    });
    await this.peer.setLocalDescription();
    await gathered;
    return this.peer.localDescription;
  }

  /** How loud the louder side is, from 0 to 1. */
  async level() {
    const reports = [...(await this.peer.getStats()).values()];
    return Math.max(0, ...reports.map((report) => report.audioLevel ?? 0));
  }

  close() {
    this.#closed.abort();
    this.sender.track?.stop();
    this.peer.close();
  }
}
