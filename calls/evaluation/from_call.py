"""A real call as a scenario: the same caller, on the same day, facing the same diary."""

from collections import defaultdict
from datetime import datetime
from typing import Any

import yaml

from calls.conversation import records
from calls.models import Call, SavedScenario, Turn
from calls.models.evaluation import LONGEST_SCRIPT
from calls.simulation.scenario import ScenarioError
from ori.dialogue import events, summaries
from ori.dialogue.outcomes import Disposition
from ori.dialogue.state import State
from tenants.scheduling.availability import rules_of, travel_time
from tenants.scheduling.slots import offered


def save_as_scenario(call: Call) -> SavedScenario:
    if call.is_freight or not call.ended_at:
        raise ScenarioError("Only a finished call to the receptionist can become a scenario.")
    name = f"{call} on {call.started_at.astimezone(call.tenant.zone):%-d %b %Y, %H:%M}"
    script = yaml.safe_dump(_written(call, name), sort_keys=False, allow_unicode=True, width=100)
    if len(script) > LONGEST_SCRIPT:
        raise ScenarioError("This call is too long to keep as a scenario.")
    fields = {"name": name, "script": script}
    return SavedScenario.objects.get_or_create(fields, tenant=call.tenant, call=call)[0]


def _written(call: Call, name: str) -> dict[str, Any]:
    turns = list(call.turns.all())
    happened = [records.load_known(turn.event) for turn in turns]
    moves = _moves(turns, happened)
    if not any(isinstance(event, events.Said | events.Keyed) for event in happened):
        raise ScenarioError("The caller said nothing, so there is nothing to play.")
    state: State = records.load_state(call.state)
    answers = defaultdict(list)
    for asking, line in moves[1:]:
        answers[asking].append(line)
    zone = call.tenant.zone
    written = {
        "name": name,
        "now": call.started_at.astimezone(zone).isoformat(timespec="seconds"),
        "from": call.caller_number,
        "known_as": state.caller.name,
        "spoken": state.line.is_spoken,
        "transfer": _transfer(state),
        "opening": moves[0][1],
        "answers": dict(answers),
        "busy": _busy(call, state, happened),
        "booked": [
            {"starts_at": visit.starts_at.isoformat(), "name": visit.name}
            | {"address": visit.address, "job": visit.job}
            for visit in state.caller.visits
        ],
        "expect": _expectation(state),
    }
    return {key: value for key, value in written.items() if value}


def _moves(turns: list[Turn], happened: list[records.Event | None]) -> list[tuple[str, str]]:
    """Each thing that the caller did, with what Ori had just asked."""
    moves = []
    for before, event in zip(turns, happened[1:], strict=False):
        match event:
            case events.Said(text, heard_to_end):
                line = text if heard_to_end else f"<interrupt> {text}"
            case events.Keyed(digits):
                line = f"<keys {digits}>"
            case events.Silence():
                line = "<silence>"
            case events.HungUp() | events.TimeUp() | events.TakenOver():
                line = "<hangup>"
            case _:
                continue
        moves.append((before.asking, line))
    return moves


def _transfer(state: State) -> str:
    if not state.line.can_transfer:
        return "unavailable"
    return "unanswered" if state.nobody_answered else ""


def _busy(call: Call, state: State, happened: list[records.Event | None]) -> list[dict[str, str]]:
    """Spans that close the slots which were not open then, and no others."""
    found = next((each for each in happened if isinstance(each, events.SlotsFound)), None)
    if found is None:
        return []
    margin, zone = travel_time(call.tenant), call.tenant.zone
    jobs = offered(rules_of(call.tenant), call.started_at)
    kept = {*found.slots, *(visit.starts_at for visit in state.caller.visits)}
    free = [job.padded(margin) for job in jobs if job.start in kept]
    spans: list[list[datetime]] = []
    for job in (job for job in jobs if job.start not in kept):
        # Jobs overlap when they start more often than they last, so block only between free ones.
        start = max([job.start - margin, *(x.end for x in free if x.start < job.start - margin)])
        end = min([job.end + margin, *(x.start for x in free if x.start > job.start - margin)])
        if start < end and spans and start <= spans[-1][1]:
            spans[-1][1] = max(end, spans[-1][1])
        elif start < end:
            spans.append([start, end])
    return [
        {"start": start.astimezone(zone).isoformat(), "end": end.astimezone(zone).isoformat()}
        for start, end in spans
    ]


def _expectation(state: State) -> dict[str, Any]:
    """What did happen. Where that was wrong, the operator edits it to what should have."""
    disposition, visit = summaries.disposition(state), state.visit
    expect: dict[str, Any] = {"disposition": disposition.value}
    if visit and disposition is Disposition.BOOKED and not state.caller.visits:
        expect["appointment"] = {
            "name": visit.name,
            "phone": visit.phone,
            "address": visit.address,
            "starts_at": visit.starts_at.isoformat(),
        }
    return expect
