"""A transporter on a Twilio call: signed webhooks for the line, and words in place of audio."""

from datetime import datetime, time, timedelta
from unittest.mock import patch

from django.utils import timezone

from calls.conversation.turns import advance
from calls.loads.hours import INDIA
from calls.voice.watchdog import end_call
from ori.dialogue.events import Connected, Said
from ori.dialogue.outcomes import Next
from tests.calls.telephony.conftest import Webhooks, verbs

NOON = datetime.combine(timezone.now().date() + timedelta(days=2), time(12), INDIA)

EASY_GOING = {
    "truck": "Haan ji gaadi hai",
    "rate": "Pachaas hazaar lagega",
    "offer": ["Nahi itne mein nahi hoga", "Theek hai chalega"],
    "best": "Pachaas hazaar se kam nahi hoga",
    "check": "Haan",
    "confirm": "Haan sahi hai",
    "tolls": "Toll shaamil hai",
    "gst": ["GST alag hai", "Paanch percent"],
    "advance": "Pachaas percent advance",
    "conditions": "Nahi",
    "callback": "Kal subah gyarah baje",
}


class Answers:
    """By what Ori is asking. A list is used in order, and its last item repeats."""

    def __init__(self, **own):
        given = EASY_GOING | own
        self._left = {
            key: list(each) if isinstance(each, list) else [each] for key, each in given.items()
        }

    def to(self, asking):
        left = self._left[asking]
        return left.pop(0) if len(left) > 1 else left[0]


class Phone(Webhooks):
    def __init__(self, client, twilio, placed, now):
        form = {"CallSid": placed["sid"], "From": placed["From"], "To": placed["To"]}
        super().__init__(client, twilio, **form)
        self.placed, self.now, self.replies = placed, now, []

    def post(self, *args, **fields):
        with patch("django.utils.timezone.now", return_value=self.now):
            return super().post(*args, **fields)

    def rings_out(self, status="no-answer"):
        self.post(self.placed["StatusCallback"], CallStatus=status)

    def pick_up(self, answered_by="human"):
        return self._stream(self.post(self.placed["Url"], AnsweredBy=answered_by))

    def ring_back(self):
        placed = {"sid": self.placed["sid"][::-1], "From": self.form["To"], "To": self.form["From"]}
        back = Phone(self.client, self.twilio, placed, self.now + timedelta(minutes=5))
        return back._stream(back.post())

    def say(self, words):
        return self._tell(Said(words) if isinstance(words, str) else words)

    def talk(self, **own):
        """Answer whatever is asked until Ori says goodbye."""
        answers = Answers(**own)
        while self.replies[-1].next is Next.LISTEN:
            assert len(self.replies) < 30
            self.say(answers.to(self.replies[-1].asking))
        return self

    def hang_up(self):
        end_call(self.call, now=self.now)
        return self

    def _stream(self, twiml):
        assert verbs(twiml) == ["Connect", "Redirect"]
        self.after_stream = twiml[1].text
        return self._tell(Connected())

    def _tell(self, event):
        """As a voice worker does, this ends the call once a goodbye has been said."""
        self.replies.append(advance(self.call, event, now=self.now))
        return self.hang_up() if self.replies[-1].next is Next.HANG_UP else self
