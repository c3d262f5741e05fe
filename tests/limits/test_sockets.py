import pytest

from calls.telephony.exotel.stream import exotel_stream
from calls.telephony.relay import REFUSED, relay


@pytest.mark.parametrize("socket", [relay, exotel_stream])
async def test_a_message_nested_without_end_is_refused(socket):
    sent = []

    async def receive():
        return {"text": "[" * 100_000}

    async def send(message):
        sent.append(message)

    await socket({"url_route": {"kwargs": {}}}, receive, send)
    assert sent[-1] == {"type": "websocket.close", "code": REFUSED}
