"""Customers, each with a number of their own, who remember what Ori told them."""

import json
import threading
import time
from contextlib import suppress

from bs4 import BeautifulSoup
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from calls.benchmarks.harness.people import Person
from calls.simulation.phone import sid, spoken
from tests.calls import live_calls
from tests.drill.business import LINE
from tests.drill.world import PATIENCE_S, until

MOST_TURNS = 10
YES = "Yes, that's correct."


class Customer:
    def __init__(self, world):
        self.world, self.number = world, world.new_number()
        self.person = Person(int(self.number[-2:]))
        self.has_agreed = False
        world.customers.append(self)

    def reach_read_back(self):
        """False if Ori gave up first, as it does when a busy machine makes the calendar slow."""
        for _ in range(MOST_TURNS):
            if (asking := self.asking()) in ("confirm", None):
                return asking == "confirm"
            self.say(self.answers().get(asking, "No, thank you."))
        return False

    def answers(self):
        return {
            **live_calls.ANSWERS,
            "job": f"My kitchen sink is leaking. My name is {self.person.name}.",
            "address": self.person.address,
        }

    def agree(self):
        self.has_agreed = True
        self.say(YES, wait=False)

    @property
    def texts(self):
        return live_calls.texts(self.world.twilio, self.number)

    @property
    def told(self):
        return self.texts

    def leave(self):
        pass


class TypedCaller(Customer):
    """On the studio's socket."""

    def __init__(self, world):
        super().__init__(world)
        self.lines, self.has_left = [], False
        owner, url = world.owner, world.url
        owner.get(f"{url}/studio/").raise_for_status()
        form = {"caller_number": self.number, "csrfmiddlewaretoken": owner.cookies["csrftoken"]}
        token = owner.post(f"{url}/studio/drill/dial/", form | {"is_real": "on"}).json()["token"]
        self._socket = connect(
            f"{url.replace('http', 'ws')}/studio/call/",
            origin=url,
            additional_headers={"Cookie": f"sessionid={owner.cookies['sessionid']}"},
            proxy=None,
            open_timeout=PATIENCE_S,
            ping_interval=None,
        )
        threading.Thread(target=self._listen, daemon=True).start()
        self._send({"type": "start", "token": token})

    @property
    def told(self):
        return self.lines + self.texts

    def asking(self):
        return None if self.has_left else self._asking or "other"

    def say(self, text, wait=True):
        self._send({"type": "say", "text": text}, wait)

    def await_reply(self):
        until(lambda: len(self.lines) > self._answered or self.has_left, "a typed reply")

    def leave(self):
        self._socket.close()

    def _send(self, message, wait=True):
        self._answered = len(self.lines)
        self._socket.send(json.dumps(message))
        if wait:
            self.await_reply()

    def _listen(self):
        with suppress(ConnectionClosed):
            for update in map(json.loads, self._socket):
                page = BeautifulSoup(update["panels"]["transcript"], "lxml")
                self._asking, self.has_left = update["asking"], update["ended"]
                self.lines = [line.text for line in page.select(".agent .bubble")]
        self.has_left = True


class Texter(Customer):
    QUESTIONS = {
        "Shall I book": "confirm",
        "your name?": "name",
        "address": "address",
        "email": "other",
        "Which would you like?": "time",
        "Does that work?": "check",
        "Would you like to book": "check",
        "need help with?": "job",
    }

    def __init__(self, world):
        super().__init__(world)
        self.accepted = []  # The SID of each text for which Twilio got a 200.
        self.replies_before_last = 0

    def asking(self):
        if not self.texts:
            return "job"
        return next((it for words, it in self.QUESTIONS.items() if words in self.texts[-1]), None)

    def say(self, text, wait=True):
        form = {"MessageSid": sid("SM"), "From": self.number, "To": LINE, "Body": text}
        replies = len(self.texts)
        if self.world.carrier.deliver(f"{self.world.url}/twilio/messages/incoming/", form):
            self.accepted.append(form["MessageSid"])
            self.replies_before_last = replies
        if wait:
            self.await_reply()

    def await_reply(self):
        until(lambda: len(self.texts) > self.replies_before_last, "a reply by text")


class PhoneCaller(Customer):
    """With real audio. The owner never picks up, so they leave a voicemail if Ori lets go."""

    def __init__(self, world):
        super().__init__(world)
        self.voicemail = f"RIFF from {self.number}".encode()
        self.call = world.carrier.dial(self.number, to=LINE, voicemail=self.voicemail)

    @classmethod
    def rehearse(cls):
        """Or a slow machine would keep Ori waiting for their words."""
        for answer in live_calls.ANSWERS.values():
            spoken(answer)

    @property
    def is_with_ori(self):
        return bool(self.call.arrivals) and not (self.call.ended or self.call.announcements)

    def gets_through(self):
        self.call.wait(lambda: self.call.arrivals or self.call.ended, PATIENCE_S)
        return self.is_with_ori

    def answers(self):
        return live_calls.ANSWERS

    def asking(self):
        """Once Ori has finished speaking."""
        if not self.call.await_line():
            return None
        self.call.wait(lambda: not self.call.is_playing)
        time.sleep(0.3)
        return live_calls.asking(self.world, self.call)

    def say(self, text, wait=True):
        self.call.say(text)

    def await_reply(self):
        self.call.await_line()

    @property
    def told(self):
        return [turn["said"] for turn in live_calls.turns(self.world, self.call)] + self.texts

    def leave(self):
        self.call.hang_up()
