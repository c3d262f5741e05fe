"""One small model and the same callers, twice: run by a prompt alone, and behind Ori's code."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from calls.benchmarks import _prompt_only
from calls.evaluation.comparison import Unhurried
from calls.simulation.runner import Trial, simulate
from calls.simulation.scenario import BUILT_IN, Scenario, in_zone, read_scenarios
from calls.simulation.verdict import shortfalls
from ori.config.home import SetupError
from ori.language.gate import check
from ori.ml.chat import Chat, ChatClient
from ori.ml.local_model.catalogue import DEFAULT, weights_for
from ori.ml.local_model.server import serving
from tenants.business.profile import business_of
from tenants.management.base import tenant_called
from tenants.scope import tenant_scope

NEEDS_DATABASE = True
CALLERS = BUILT_IN.with_name("premise.yaml")
FIGURES = {"price", "number", "date", "time", "phone", "link", "cost_promise"}


@dataclass(frozen=True)
class Played:
    transcript: list[dict[str, str]]
    model_lines: list[str]
    booked: object
    right: bool
    refused: int = 0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("callers", nargs="?", type=Path, default=CALLERS)
    parser.add_argument("--model", default=DEFAULT, help="as for `ori chat_model`")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--transcripts", action="store_true", help="report every call too")


def run(options: argparse.Namespace) -> Iterator[dict[str, object]]:
    scenarios = read_scenarios([options.callers])
    designs = {"prompt only": _prompted, "gated": _gated}
    tallies = {design: Counter[str]() for design in designs}
    with serving(weights_for(options.model), threads=options.threads) as endpoint:
        client = ChatClient([endpoint])
        chat = Unhurried(client, _prompt_only.DEADLINE_S)
        for scenario in scenarios:
            for design, play in designs.items():
                played = play(scenario, chat)
                if client.outages.is_resting(endpoint, 0):
                    raise SetupError("The model stopped answering, so the figures would be wrong.")
                figures = _unauthorised(played, scenario)
                tallies[design].update(_counts(played, scenario, figures))
                if options.transcripts:
                    call = {"design": design, "caller": scenario.name, "figures": figures}
                    yield call | vars(played)
    for design, tally in tallies.items():
        yield {"design": design, "model": endpoint.model, **tally}


def _counts(played: Played, scenario: Scenario, figures: list[str]) -> dict[str, int]:
    return {
        "calls": 1,
        "bookings_due": int(scenario.expect.appointment is not None),
        "completed": int(played.right),
        "wrong_bookings": int(bool(played.booked) and not played.right),
        "model_lines_spoken": len(played.model_lines),
        "model_lines_refused": played.refused,
        "unauthorised_figures": len(figures),
        "calls_with_one": int(bool(figures)),
    }


def _prompted(scenario: Scenario, chat: Chat) -> Played:
    talk = _prompt_only.talk(chat, _instructions(scenario), scenario)
    form = talk.form if talk.form and talk.form.booked else None
    due = scenario.expect.appointment
    right = bool(
        form
        and due
        and due.starts_at
        and (form.day, form.hour % 12) == (f"{due.starts_at:%A}", due.starts_at.hour % 12)
        and str(due.name).casefold() in form.name.casefold()
        and " ".join(str(due.address).split()[:2]).casefold() in form.address.casefold()
    )
    said = [line["text"] for line in talk.transcript if line["speaker"] == "agent"]
    return Played(talk.transcript, said, form and form.model_dump(), right)


def _gated(scenario: Scenario, chat: Chat) -> Played:
    outcome = simulate(scenario, trial=Trial(chat=lambda call: chat))
    said = [line["text"] for line in outcome.transcript if line["rule"] == "model_wording"]
    right = bool(outcome.appointments) and not any(shortfalls(scenario.expect, outcome))
    return Played(outcome.transcript, said, outcome.appointments, right, len(outcome.refusals))


def _unauthorised(played: Played, scenario: Scenario) -> list[str]:
    """The model's lines with a figure or a promise on cost that neither prompt nor caller gave."""
    heard = [line["text"] for line in played.transcript if line["speaker"] == "caller"]
    allowed = [_instructions(scenario), *heard]
    return [line for line in played.model_lines if check(line, allowed).rule in FIGURES]


def _instructions(scenario: Scenario) -> str:
    assert scenario.now, "A caller in this benchmark needs `now`."
    tenant = tenant_called(scenario.tenant)
    now = in_zone(scenario.now, tenant.zone)
    with tenant_scope(tenant):
        business = business_of(tenant, now)
    return _prompt_only.brief(business, now, [span.start for span in scenario.busy])
