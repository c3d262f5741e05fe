"""Twilio's side of a phone call, with transfers, voicemail and calls that Ori places.

carrier = Carrier(stack.url, twilio)
with carrier.dial() as call:
    call.await_line()
    call.say("My sink is leaking")
"""

from calls.benchmarks.harness import carrier
from calls.simulation.impairments import CLEAN
from calls.simulation.phone import PATIENCE_S, sid


class Carrier(carrier.Carrier):
    def __init__(self, url, twilio):
        super().__init__(url, twilio)
        # What each number does when rung: "accepts", "voicemail", "busy" or "no-answer".
        self.phones = {}

    def dial(
        self, caller="+14165550142", to=carrier.PLUMBER, voicemail=None, impairments=CLEAN, **fields
    ):
        return PhoneCall(self, {"From": caller, "To": to, **fields}, voicemail).ring(impairments)

    def pick_up(self, placed, answered_by="human", impairments=CLEAN):
        """Answer a call that Ori placed: one of `twilio.calls`."""
        return PlacedCall(self, placed, answered_by).ring(impairments)


class PhoneCall(carrier.PhoneCall):
    def __init__(self, carrier, fields, voicemail):
        super().__init__(carrier, fields)
        self.rung = []
        self.briefings = []
        self.talking_to = None
        self.voicemail = voicemail  # A WAV to leave after the tone.

    def _record(self, verb):
        if self.voicemail is None:
            return None
        recording = {"RecordingSid": sid("RE"), "RecordingDuration": "3"}
        self._hung_up.set()
        following = self._fetch(verb.get("action"), Digits="hangup", **recording)
        self.carrier.twilio.recordings[recording["RecordingSid"]] = self.voicemail
        ready = {"CallSid": self.sid, "RecordingStatus": "completed", **recording}
        self.carrier.post(verb.get("recordingStatusCallback"), ready)
        return following

    def _dial(self, verb):
        (number,) = verb
        self.rung.append(number.text)
        outcome = self.carrier.phones.get(number.text, "no-answer")
        leg = {"CallSid": sid("CA"), "ParentCallSid": self.sid, "To": number.text}
        bridged = False
        if outcome in ("accepts", "voicemail"):
            bridged = self._screen(number.get("url"), leg, presses=outcome == "accepts")
            outcome = "completed"
        if bridged:
            self.talking_to = number.text
            self._hung_up.wait(PATIENCE_S)
        return self._fetch(
            verb.get("action"),
            DialCallStatus=outcome,
            DialCallSid=leg["CallSid"],
            DialBridged=str(bridged).lower(),
        )

    def _screen(self, url, leg, presses):
        """The two are connected when the person's own TwiML runs out without a hang-up."""
        verbs = self._fetch(url, **leg)
        while verbs:
            verb = verbs.pop(0)
            if verb.tag == "Hangup":
                return False
            self.briefings.append("".join(verb.itertext()))
            if verb.tag == "Gather" and presses:
                verbs = self._fetch(verb.get("action"), Digits="1", **leg)
        return True


class PlacedCall(PhoneCall):
    def __init__(self, carrier, placed, answered_by):
        self._placed, self._answered_by = placed, answered_by
        fields = {"CallSid": placed["sid"], "From": placed["From"], "To": placed["To"]}
        super().__init__(carrier, {**fields, "Direction": "outbound-api"}, None)

    def _begin(self):
        detected = {"AnsweredBy": self._answered_by} if "MachineDetection" in self._placed else {}
        return self._fetch(self._placed["Url"], **detected)

    def _status_url(self):
        return self._placed["StatusCallback"]
