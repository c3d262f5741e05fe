from redis import Redis

from calls.loads.models import Negotiation
from calls.loads.rounds import start_round
from calls.voice import slots
from tests.calls.loads.talking import NOON


def test_without_redis_a_transporter_keeps_their_turn_and_the_page_says_why(
    load, transporters, dial, monkeypatch, tmp_path
):
    start_round(load, transporters[:1], now=NOON)
    monkeypatch.setattr(slots, "_redis", lambda: Redis.from_url(f"unix://{tmp_path}/gone"))

    assert dial() == []

    waiting = Negotiation.objects.get()
    assert "worker" in waiting.note and (waiting.attempts, waiting.next_call_at) == (0, NOON)
