"""Twilio at its most trying: two webhooks in three come twice, together or one after the other."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import requests
from defusedxml import ElementTree

from tests.standins.carrier import Carrier

TRIES = 3  # As "#rc=2" asks.


class RepeatingCarrier(Carrier):
    def __init__(self, url, twilio, seed):
        super().__init__(url, twilio)
        self.repeated = 0
        self.fell_back = set()  # Calls that Twilio sent to the number's fallback URL.
        self._seed, self._count = seed, itertools.count()

    def post(self, url, form):
        answer = self.deliver(url, form)
        if answer is None:
            self.fell_back.add(form["CallSid"])
            return []
        return list(ElementTree.fromstring(answer))

    def deliver(self, url, form):
        """Ori's answer, or None once Twilio has given up."""
        habit = Random(f"{self._seed} {next(self._count)}").choice(["once", "together", "after"])
        self.repeated += habit != "once"
        with ThreadPoolExecutor(2 if habit == "together" else 1) as pool:
            copies = [pool.submit(self._try, url, form) for _ in range(1 + (habit != "once"))]
        answers = {copy.result() for copy in copies} - {None}
        return answers.pop() if answers else None

    def _try(self, url, form):
        address = url.partition("#")[0]
        headers = {"X-Twilio-Signature": self.twilio.sign(address, form)}
        for _ in range(TRIES):
            with suppress(requests.RequestException), direct() as session:
                response = session.post(address, form, headers=headers, timeout=15)
                assert not 400 <= response.status_code < 500, response.text
                if response.ok:
                    return response.content
        return None


def direct():
    session = requests.Session()
    session.trust_env = False
    return session
