import json
from base64 import b64decode, b64encode
from urllib.parse import urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.loads.rounds import start_round
from calls.models import Call, ExotelAccount, Negotiation
from calls.speech.codec import mulaw_decode
from calls.telephony.exotel.admission import admit
from calls.telephony.exotel.dialect import Dialect
from calls.telephony.exotel.stream import _await_start
from tests.calls.loads.talking import NOON
from tests.standins.exotel import Exotel


@pytest.fixture
def exotel(load, transporters, settings):
    with Exotel() as server:
        settings.EXOTEL_API_URL = server.url
        server.secret = ExotelAccount.objects.create(
            tenant=load.tenant, exophone=server.exophone, **server.account
        ).secret
        start_round(load, transporters[:1], now=NOON)
        yield server


@given(st.lists(st.integers(0, 70_000), max_size=4))
def test_a_line_is_sent_whole_in_chunks_that_exotel_takes_and_before_its_mark(sizes):
    dialect, pieces = Dialect("MZ1"), [bytes([size % 100]) * size for size in sizes]
    messages = [{"event": "media", "media": {"payload": b64encode(p).decode()}} for p in pieces]
    messages.append({"event": "mark", "mark": {"name": "end"}})
    *media, mark = [
        json.loads(out) for each in messages for out in dialect.outward(json.dumps(each))
    ]
    chunks = [b64decode(each["media"]["payload"]) for each in media]
    assert mark == {"event": "mark", "stream_sid": "MZ1", "mark": {"name": "end"}}
    assert all(3200 <= len(each) <= 100_000 and len(each) % 320 == 0 for each in chunks)
    assert b"".join(chunks).rstrip(b"\0") == mulaw_decode(b"".join(pieces)).rstrip(b"\0")


async def started_by(start):
    messages = [{"event": "connected"}, {"event": "start", **start}]

    async def receive():
        return {"text": json.dumps(messages.pop(0))}

    return await _await_start(receive)


@pytest.mark.parametrize("call_is_inside", [True, False])
@pytest.mark.parametrize("stream_is_inside", [True, False])
@pytest.mark.parametrize(("stream", "call"), [("stream_sid", "call_sid"), ("streamSid", "callSid")])
async def test_a_start_is_read_in_either_spelling_and_at_either_level(
    stream, call, stream_is_inside, call_is_inside
):
    start = {"start": {"from": "09876543210"}}
    (start["start"] if stream_is_inside else start)[stream] = "s1"
    (start["start"] if call_is_inside else start)[call] = "c1"
    assert await started_by(start) == ("s1", "c1", "09876543210")


@pytest.mark.parametrize("inside", [None, [], {}, {"callSid": 7}, {"callSid": "../c1"}])
async def test_a_start_that_names_no_call_is_refused(inside):
    with pytest.raises(ValueError, match="which call"):
        await started_by({"streamSid": "s1", "start": inside})


@pytest.mark.parametrize("content_type", [{}, {"content_type": "application/json"}])
def test_an_unanswered_call_is_retried(exotel, dial, client, content_type):
    assert dial() == []
    (placed,) = exotel.calls
    assert (placed["From"], Call.objects.get().carrier_sid) == ("+919876543210", placed["sid"])
    path = urlsplit(placed["StatusCallback"]).path
    report = {"CallSid": placed["sid"], "Status": "no-answer"}
    assert client.post(path.replace(exotel.secret, "other"), report).status_code == 403
    assert client.post(path, {}, **content_type).status_code == 400
    assert client.post(path, report, **content_type).status_code == 200
    negotiation = Negotiation.objects.get()
    assert negotiation.outcome == "no_answer" and negotiation.next_call_at


def test_a_refusal_is_shown(exotel, dial):
    exotel.refuse_with = 402
    dial()
    assert "Exotel refused the call (402)" in Negotiation.objects.get().note


def test_a_stream_is_taken_once_and_only_at_its_own_address(exotel, dial):
    dial()
    call = Call.objects.get()
    stream = {"sid": call.carrier_sid, "caller": call.caller_number}
    assert admit("other", call.pk, **stream) is None
    assert admit(exotel.secret, call.pk, **stream)[0] == call
    assert admit(exotel.secret, call.pk, **stream) is None


def test_only_a_transporter_who_was_rung_is_taken_as_ringing_back(exotel, dial):
    dial()
    assert admit(exotel.secret, None, sid="a1", caller="09876543211") is None
    assert Call.objects.count() == 1
    call, _ = admit(exotel.secret, None, sid="a2", caller="09876543210")
    assert call.negotiation == Negotiation.objects.get()
