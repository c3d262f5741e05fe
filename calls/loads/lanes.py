"""A load's ladder, from the operator's figures or from what its lane has cost."""

import re
from datetime import datetime

from calls.models import Load, PastRate
from calls.negotiation.ladder import Ladder, from_figures, from_history


def history_of(load: Load) -> list[PastRate]:
    """Rates for the same truck in the same direction, oldest first."""
    lane = PastRate.objects.filter(
        tenant=load.tenant_id, origin__iexact=load.origin, destination__iexact=load.destination
    )
    return [rate for rate in lane.reverse() if _truck(rate.truck) == _truck(load.truck)]


def ladder_for(load: Load) -> Ladder:
    """Raises LadderError when there is neither a ceiling nor enough history."""
    if load.ceiling:
        return from_figures(ceiling=load.ceiling, anchor=load.anchor, concession=load.concession)
    return from_history([rate.rupees for rate in history_of(load)])


def fix_ladder(load: Load, now: datetime) -> None:
    """Once, before anyone is rung. Later rates on the lane do not move it."""
    if load.fixed_at is None:
        ladder = ladder_for(load)
        load.anchor, load.concession = ladder.anchor, ladder.concession
        load.ceiling, load.fixed_at = ladder.ceiling, now
        load.save(update_fields=["anchor", "concession", "ceiling", "fixed_at"])


def _truck(name: str) -> str:
    """So that "32ft container" and "32 feet Container" are one kind."""
    return re.sub(r"[\s.-]", "", re.sub(r"feet|foot|['’]", "ft", name.casefold()))
