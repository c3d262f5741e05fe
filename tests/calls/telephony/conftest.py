from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
from django.conf import settings

from calls.models import Call
from calls.simulation.phone import sid
from calls.voice import slots
from outreach.models import Message


class Webhooks:
    """One call's signed webhooks, posted one at a time."""

    def __init__(self, client, twilio, **form):
        self.client, self.twilio = client, twilio
        self.form = {"CallSid": sid("CA"), "From": "+14165550142", "To": "+14165550100", **form}

    def send(self, url="/twilio/voice/", **fields):
        path = urlsplit(url).path
        form = {**self.form, "CallStatus": "in-progress", **fields}
        signature = self.twilio.sign(settings.ORI_PUBLIC_URL + path, form)
        return self.client.post(path, form, headers={"X-Twilio-Signature": signature})

    def post(self, url="/twilio/voice/", **fields):
        response = self.send(url, **fields)
        assert response.status_code == 200, response.content
        return ElementTree.fromstring(response.content)

    def status(self, status):
        return self.post("/twilio/voice/status", CallStatus=status)

    @property
    def call(self):
        return Call.objects.get(carrier_sid=self.form["CallSid"])


def verbs(twiml):
    return [verb.tag for verb in twiml]


def dispatched():
    return list(Message.objects.filter(recipient="dispatch").order_by("id"))


@pytest.fixture
def ring(client, twilio, plumbing):
    return lambda **form: Webhooks(client, twilio, **form)


@pytest.fixture
def worker():
    """A worker's heartbeat, with room for one call."""
    slots.heartbeat("worker:1", capacity=1, in_use=[])
