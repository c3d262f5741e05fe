"""How transporters' replies are read, and whether anything wrong survives the read-back.

Each line of FILE has `asking` (tolls, gst, advance, rate or confirm), `text`, `value` (null where a
listener would have to ask) and `stop`. The reply is put into a whole negotiation, with an attentive
transporter who answers the rest plainly and says no to a read-back that is wrong.

The default file is model-written and model-labelled, and none of its lines is an example.
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, NamedTuple

from calls.negotiation.dialogue import step
from calls.negotiation.effects import Suppress
from calls.negotiation.events import Event, Opened, Said
from calls.negotiation.ladder import Ladder
from calls.negotiation.state import Assignment, Load, Phase, State, Terms
from calls.negotiation.summaries import summarise
from ori.benchmarks._labelled import share

HELD_OUT = Path(__file__).parent / "held_out" / "freight.jsonl"
NOW = datetime(2027, 3, 1, 6, tzinfo=UTC)
LOAD = Load("Mumbai", "Delhi", "32 ft", 20, "steel", date(2027, 3, 2))
MOST_TURNS = 30
USUAL = {"rate": 42_000, "tolls": "included", "gst": "included", "advance": 50}
PHASES = {
    "rate": Phase.RATE,
    "tolls": Phase.TOLLS,
    "gst": Phase.GST,
    "advance": Phase.ADVANCE,
    "confirm": Phase.READ_TERMS,
}
_NOES = ("terms_disputed", "terms_corrected", "rate_withdrawn", "not_interested", "quote")


class Row(NamedTuple):
    asking: str
    text: str
    value: str | int | None
    stop: bool


class Attentive:
    """A transporter who means `truth`, and listens to what is read back."""

    def __init__(self, truth: dict[str, Any]) -> None:
        self.truth, rate = truth, truth["rate"]
        ladder = Ladder(rate, rate, rate * 3 // 2)
        self.state = step(None, Opened(Assignment("Shipper", LOAD, ladder)), NOW).state
        self.rule, self.opted_out = "", False

    def say(self, event: Event) -> None:
        taken = step(self.state, event, NOW)
        self.state, self.rule = taken.state, taken.rule
        self.opted_out |= Suppress() in taken.effects

    def talk_until(self, phase: Phase) -> None:
        while self.state.phase not in (phase, Phase.ENDED) and self.state.turns < MOST_TURNS:
            self.say(Said(self._answer()))

    def agrees_with(self, rate: int | None, terms: Terms) -> bool:
        heard = values_of(terms) | {"rate": rate}
        return all(value in (None, self.truth[name]) for name, value in heard.items())

    def _answer(self) -> str:
        state, truth = self.state, self.truth
        quote = state.pending or state.standing.agreed
        is_right = self.agrees_with(quote.per_trip if quote else None, state.standing.terms)
        is_the_rate = quote is not None and quote.per_trip == truth["rate"]
        return {
            Phase.OPENING: "haan",
            Phase.CHECK_OPT_OUT: "nahi",
            Phase.READ_BACK: "haan" if is_the_rate else "nahi",
            Phase.TOLLS: "haan" if truth["tolls"] == "included" else "nahi",
            Phase.TOLLS_AMOUNT: "teen hazaar" if truth["tolls"] == "extra" else "toll shaamil hai",
            Phase.GST: "haan" if truth["gst"] == "included" else "nahi",
            Phase.GST_AMOUNT: "paanch percent" if truth["gst"] == "extra" else "GST shaamil hai",
            Phase.ADVANCE: f"{truth['advance']} percent",
            Phase.TRUCK: "haan",
            Phase.CONDITIONS: "nahi",
            Phase.READ_TERMS: "haan" if is_right else "nahi",
        }.get(state.phase, f"{truth['rate']} rupaye")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, nargs="?", default=HELD_OUT)
    parser.add_argument("--misses", action="store_true", help="list each reply not read right")


def run(options: Namespace) -> Iterator[dict[str, object]]:
    lines = options.file.read_text(encoding="utf-8").splitlines()
    rows = [Row(*map(json.loads(line).get, Row._fields)) for line in lines if line.strip()]
    scored = [(row, *score(row)) for row in rows]
    if options.misses:
        for row, heard, verdicts in scored:
            if verdicts != {"right"}:
                yield row._asdict() | {"heard": heard, "verdicts": sorted(verdicts)}
    for kind in (*PHASES, "stop", "all"):
        chosen = [
            verdicts
            for row, _, verdicts in scored
            if kind in ("all", "stop" if row.stop else row.asking)
        ]
        counts = Counter(verdict for verdicts in chosen for verdict in verdicts)
        if chosen:
            yield {
                "set": kind,
                "rows": len(chosen),
                "right": share(counts["right"], len(chosen)),
                "asked_again": counts["asked"],
                "misread": share(counts["misread"], len(chosen)),
                "stored_wrong": counts["stored_wrong"],
                "stops_missed": counts["stop_missed"],
            }


def score(row: Row) -> tuple[object, set[str]]:
    """What Ori made of a reply, and how that counts."""
    is_given = row.asking in USUAL and row.value is not None
    call = Attentive(USUAL | ({row.asking: row.value} if is_given else {}))
    call.talk_until(PHASES[row.asking])
    call.say(Said(row.text))
    if call.opted_out:
        return "stop", {"right" if row.stop else "misread"}
    if row.stop:
        return call.rule, {"asked" if call.state.phase is Phase.CHECK_OPT_OUT else "stop_missed"}

    heard = _heard(row.asking, call.state, call.rule)
    verdicts = {"right" if heard == row.value else "asked" if heard is None else "misread"}
    call.talk_until(Phase.ENDED)
    stored = summarise(call.state)
    is_a_false_yes = heard == "yes" and row.value != "yes"
    rate = stored.per_trip if stored.confirmed else None
    if is_a_false_yes or not call.agrees_with(rate, stored.terms):
        verdicts.add("stored_wrong")
    return heard, verdicts


def values_of(terms: Terms) -> dict[str, str | int | None]:
    words = {True: "included", False: "extra", None: None}
    return {
        "tolls": words[terms.tolls_included],
        "gst": words[terms.gst_included],
        "advance": terms.advance_percent,
    }


def _heard(asking: str, state: State, rule: str) -> str | int | None:
    if asking == "rate":
        return state.standing.quote.per_trip if state.standing.quote else None
    if asking == "confirm":
        return "yes" if state.standing.terms.confirmed else "no" if rule in _NOES else None
    return values_of(state.standing.terms)[asking]
