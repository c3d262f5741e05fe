"""A conversation as its visitor is shown it. Nothing else of a call reaches them."""

from typing import Any

from calls.models import Engagement, Exchange, Visit
from calls.widget.explaining import summary
from calls.widget.insights import look_for
from calls.widget.reception import live_typed_call
from calls.widget.traces import Trace

MOST_SHOWN = 200


def conversation(visit: Visit | None) -> dict[str, Any]:
    if visit is None:
        return {"exchanges": [], "look": "", "asking": ""}
    latest = visit.exchanges.prefetch_related("engagements").order_by("-id")[:MOST_SHOWN]
    exchanges = [_exchange(each) for each in reversed(latest)]
    call = live_typed_call(visit)
    turn = call.turns.exclude(said="").last() if call else None
    return {
        "exchanges": exchanges,
        "look": look_for(visit) if exchanges else "",
        "asking": turn.asking if turn else "",
    }


def insight(engagement: Engagement) -> dict[str, Any]:
    return {"question": engagement.question, **engagement.reply}


def _exchange(exchange: Exchange) -> dict[str, Any]:
    trace = Trace(**exchange.trace)
    return {
        "id": exchange.pk,
        "asked": exchange.asked,
        "answer": exchange.answer,
        "citations": [each.model_dump() for each in trace.citations],
        "summary": summary(trace),
        "insights": [insight(each) for each in exchange.engagements.all() if each.question],
    }
