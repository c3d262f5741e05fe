"""Callers' questions about a business's own documents, each put as the first words of a call.

The businesses, questions and answers that come with Ori are model-written and model-labelled.
"""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from django.db import transaction

from calls.conversation import records
from calls.conversation.turns import advance, warm_up
from calls.models import Call
from knowledge.benchmarks._businesses import BUSINESSES, Case, cases, folders, stocked
from knowledge.benchmarks._scratch import scratch_tenant
from ori.dialogue.commands import Ask
from ori.dialogue.events import Connected, Said
from ori.language.prose import say_prose
from tenants.models import Tenant

NEEDS_DATABASE = True
CALLER = "+14165550142"


@dataclass(frozen=True)
class Result:
    case: Case
    said: str
    # What was said from the documents, as they write it, and what a yes would have drawn.
    told: str
    told_after_yes: str
    seconds: float
    cpu_seconds: float

    @property
    def is_right(self) -> bool:
        return self.case.is_met_by(self.told)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("data", nargs="?", type=Path, default=BUSINESSES / "held_out")
    parser.add_argument("--misses", action="store_true", help="list what was not answered rightly")


def run(options: Namespace) -> Iterator[dict[str, object]]:
    results = []
    with scratch_tenant("questions", keep=False) as tenant:
        for folder in folders(options.data):
            with stocked(tenant, folder):
                warm_up()
                results += [_ring(tenant, case) for case in cases(folder)]
    for each in results if options.misses else ():
        stray = sorted(each.case.stray_prices(each.told))
        if stray or (not each.is_right and (each.case.answerable or each.told)):
            asked = {"question": each.case.question, "expect": each.case.expect}
            yield asked | {"said": each.said, "stray_prices": stray}
    for kind in ("price", "fact"):
        yield _score(kind, [each for each in results if each.case.kind == kind])
    yield _score("all", results) | _speed(results)


@transaction.atomic
def _ring(tenant: Tenant, case: Case) -> Result:
    call = Call.objects.create(tenant=tenant, channel=Call.Channel.TYPED, caller_number=CALLER)
    advance(call, Connected())
    began, began_cpu = time.perf_counter(), time.process_time()
    said = advance(call, Said(case.question)).text
    spent = time.perf_counter() - began, time.process_time() - began_cpu
    events = (records.load(turn.event) for turn in call.turns.all())
    commands = [each for event in events if isinstance(event, Said) for each in event.commands]
    answers = [each.answer for each in commands if isinstance(each, Ask) and each.answer]
    told = [each for each in answers if say_prose(each) in said]
    after_yes = advance(call, Said("Yes")).text if answers and not told else ""
    later = [each for each in answers if say_prose(each) in after_yes]
    transaction.set_rollback(True)
    return Result(case, said, " ".join(told), " ".join(later), *spent)


def _score(kind: str, results: list[Result]) -> dict[str, object]:
    answerable = [each for each in results if each.case.answerable]
    others = [each for each in results if not each.case.answerable]
    checked = [each for each in results if each.told_after_yes]
    strays = [each for each in results if each.case.stray_prices(each.told)]
    right = sum(each.is_right for each in answerable)
    return {
        "questions": kind,
        "answerable": len(answerable),
        "right": right,
        "share_right": round(right / max(len(answerable), 1), 3),
        "asked_do_you_mean": len(checked),
        "right_after_a_yes": sum(each.case.is_met_by(each.told_after_yes) for each in checked),
        "unanswerable": len(others),
        "unanswerable_given_a_near_miss": sum(bool(each.told) for each in others),
        "another_items_price": sum(not each.is_right for each in strays),
        "another_amount_beside_a_right_answer": sum(each.is_right for each in strays),
    }


def _speed(results: list[Result]) -> dict[str, object]:
    times = {"ms": [x.seconds for x in results], "cpu_ms": [x.cpu_seconds for x in results]}
    return {
        f"{unit}_{name}": round(1000 * float(np.percentile(spent, share)))
        for unit, spent in times.items()
        for name, share in (("p50", 50), ("p95", 95), ("most", 100))
    }
