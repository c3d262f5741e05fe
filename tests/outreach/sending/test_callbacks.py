from itertools import permutations
from urllib.parse import urlsplit

import pytest
from twilio.rest.api.v2010.account.message import MessageList

from outreach.notices.roles import can_text
from tests.outreach.sending.test_send import send, text
from tests.tenants.diary import CALLER


@pytest.fixture
def report(client, twilio, settings):
    """Posts a status callback for the latest text, to the address that Ori gave."""
    settings.ORI_PUBLIC_URL = "https://ori.example"

    def report(status, signature=None, **more):
        sent = twilio.messages[-1]
        url = sent["StatusCallback"]
        form = {"MessageSid": sent["sid"], "MessageStatus": status, **more}
        headers = {"X-Twilio-Signature": signature or twilio.sign(url, form)}
        return client.post(urlsplit(url).path, form, headers=headers).status_code

    return report


@pytest.mark.parametrize(
    ("last", "expected"), [("delivered", "delivered"), ("undelivered", "failed")]
)
def test_any_order_of_callbacks_ends_the_same(plumbing, report, last, expected):
    for order in permutations(["queued", "sent", last]):
        message = text(plumbing, key=str(order))
        send(message)
        assert [report(status) for status in order * 2] == [204] * 6
        message.refresh_from_db()
        assert message.status == expected


def test_a_callback_can_beat_the_answer_to_the_send(plumbing, report, monkeypatch):
    from_twilio = MessageList.create

    def answered_late(*args, **kwargs):
        sent = from_twilio(*args, **kwargs)
        report("delivered")
        return sent

    monkeypatch.setattr(MessageList, "create", answered_late)
    assert send(text(plumbing)) == "delivered"


def test_a_callback_settles_an_uncertain_send(plumbing, twilio, report, monkeypatch):
    monkeypatch.setattr("ori.net.twilio.TIMEOUT_S", 1)
    twilio.hang_next()
    message = text(plumbing)
    assert send(message) == "uncertain"
    report("delivered")
    message.refresh_from_db()
    assert (message.status, message.carrier_sid) == ("delivered", twilio.messages[0]["sid"])


@pytest.mark.parametrize("code", ["21610", "30006"])
def test_an_opt_out_or_a_landline_can_be_reported_later(plumbing, report, code):
    send(text(plumbing))
    report("undelivered", ErrorCode=code)
    assert not can_text(plumbing, CALLER)


def test_a_callback_with_the_wrong_signature_changes_nothing(plumbing, report):
    message = text(plumbing)
    send(message)
    assert report("failed", signature="wrong", ErrorCode="21610") == 403
    assert send(message) == "sent" and can_text(plumbing, CALLER)
