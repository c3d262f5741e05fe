"""A caller's voice in Chromium, over WebRTC on loopback."""

from contextlib import contextmanager

import soundfile

from calls.simulation.phone import quiet, spoken
from calls.speech.codec import PHONE_RATE, mulaw_decode, resample, to_samples
from tests.browser import chromium

# Keeps hold of the page's connection, and leaves only loopback candidates in its offer.
LOOPBACK_PEER = r"""
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(...args) { super(...args); window.peer = this; }
  get localDescription() {
    const { type, sdp } = super.localDescription;
    return { type, sdp: sdp.replace(/a=candidate:(?!.* 127\.0\.0\.1 ).*\r\n/g, "") };
  }
};
"""
# Resolves once Ori has been heard and has then been quiet for two seconds, or the call is over.
ORI_HAS_SPOKEN = """async () => {
  let [heard, quiet] = [false, 0];
  for (let waited = 0; waited < 1200 && peer.connectionState !== "closed"; waited++) {
    const reports = [...(await peer.getStats()).values()];
    const loud = reports.some((each) => each.type === "inbound-rtp" && each.audioLevel > 0.01);
    [heard, quiet] = [heard || loud, loud ? 0 : quiet + 1];
    if (heard && quiet >= 40) break;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return heard;
}"""


class Microphone:
    def __init__(self, folder):
        self.wav = folder / "microphone.wav"
        self._record(b"")

    @contextmanager
    def plugged_in(self):
        with chromium(
            "--use-fake-device-for-media-stream",
            f"--use-file-for-fake-audio-capture={self.wav}%noloop",
            "--allow-loopback-in-peer-connection",
            "--disable-features=WebRtcHideLocalIpsWithMdns",
            permissions=["microphone"],
        ) as page:
            page.add_init_script(LOOPBACK_PEER)
            yield page

    def say(self, page, text):
        """Chromium plays the file afresh whenever the page reopens its microphone."""
        self._record(spoken(text))
        page.evaluate("navigator.mediaDevices.dispatchEvent(new Event('devicechange'))")

    def _record(self, mulaw):
        speech = resample(mulaw_decode(quiet(0.5) + mulaw + quiet(0.5)), PHONE_RATE, 48000)
        soundfile.write(self.wav, to_samples(speech), 48000, "PCM_16")
