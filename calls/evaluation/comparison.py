"""Replays stored calls through several chat models, and ranks them.

The caller's words and Ori's decisions are as stored. Only what a model does on a call changes:
the wording of open questions, which meets the same gate."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import cache, partial
from statistics import mean, median
from typing import Literal

from pydantic import BaseModel

from calls.conversation import chat_model, records
from calls.models import Call, Comparison
from calls.simulation.scenario import ScenarioError
from ori.dialogue import effects, engine, events
from ori.dialogue.readers.reading import Sources, read
from ori.dialogue.state import State
from ori.ml.chat import Chat, ChatClient, Endpoint, Message
from ori.ml.chat.outages import Outages
from ori.ml.chat.protocols import MAX_TOKENS, Schema
from ori.ml.local_model.server import local_endpoint
from tenants.business.chat import deployment_endpoint, endpoint_of, endpoints_for, reserve_for_chat
from tenants.models import ChatModel, Reservation, Tenant


@dataclass
class Unhurried:
    chat: Chat
    deadline_s: float
    took_s: list[float] = field(default_factory=list)

    def text(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> str | None:
        with self._timed():
            return self.chat.text(messages, deadline_s=self.deadline_s, max_tokens=max_tokens)

    def structured(
        self,
        messages: Sequence[Message],
        schema: type[Schema],
        *,
        deadline_s: float,
        max_tokens: int = MAX_TOKENS,
    ) -> Schema | None:
        with self._timed():
            return self.chat.structured(
                messages, schema, deadline_s=self.deadline_s, max_tokens=max_tokens
            )

    def stream(
        self, messages: Sequence[Message], *, deadline_s: float, max_tokens: int = MAX_TOKENS
    ) -> Iterator[str]:
        with self._timed():
            yield from self.chat.stream(messages, deadline_s=self.deadline_s, max_tokens=max_tokens)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self.took_s.append(time.monotonic() - began)


DEADLINE_S = 60
JUDGE = """Two receptionists say the same thing to a caller on the phone. The better line is
natural, polite and short, adds nothing untrue, and asks one clear question. Which is better?"""

Judge = Callable[[str, str], float | None]


class Preference(BaseModel):
    better: Literal["A", "B"]


@dataclass(frozen=True)
class Standing:
    model: str
    lines: int
    quality: float | None
    refused: int
    unanswered: int
    median_ms: int
    late: int
    dollars_a_call: float
    examples: list[dict[str, str]]


@dataclass(frozen=True)
class Cue:
    """A moment in a call when Ori would have asked a model for its wording."""

    request: effects.Reword
    state: State
    at: datetime


def carry_out(comparison: Comparison) -> None:
    tenant = comparison.tenant
    rows = [endpoint_of(row) for row in ChatModel.objects.filter(tenant=tenant)]
    models = [*rows, *filter(None, [deployment_endpoint(), local_endpoint()])]
    if not models:
        raise ScenarioError("There is no model to compare. Add some under Chat models.")
    judge = endpoint_of(comparison.judge) if comparison.judge else None
    judge = judge or [*endpoints_for(tenant), *models][0]
    ended = Call.objects.filter(tenant=tenant, load=None, ended_at__isnull=False).exclude(state={})
    standings = compare(tenant, list(ended[: comparison.calls]), models, judge)
    comparison.judged_by, comparison.ranking = judge.model, list(map(asdict, standings))


def compare(
    tenant: Tenant, calls: Sequence[Call], models: Sequence[Endpoint], judge: Endpoint
) -> list[Standing]:
    """Best first: by quality to the nearest 5%, then fewest refusals, then speed, then cost."""
    cues = [cue for call in calls for cue in cues_in(call)]
    if not cues:
        raise ScenarioError("No stored call got as far as a question that a model may word.")
    judging = ChatClient([judge], partial(reserve_for_chat, tenant), Outages())
    score = cache(partial(preference_for, judging))
    standings = [_standing(tenant, each, cues, len(calls), score) for each in models]
    return sorted(
        standings,
        key=lambda each: (
            -round((each.quality or 0) * 20),
            each.refused + each.unanswered,
            each.median_ms,
            each.dollars_a_call,
        ),
    )


def cues_in(call: Call) -> Iterator[Cue]:
    """The call as if it had had a model, whether or not it did."""
    state = None
    for turn in call.turns.all():
        event = records.load_known(turn.event)
        if event is None or isinstance(event, events.Reworded):
            continue
        if state and isinstance(event, events.Said) and not records.is_current(turn.event):
            event = read(event, state, turn.at, Sources())
        if isinstance(event, events.Answered):
            event = replace(event, line=replace(event.line, has_model=True))
        taken = engine.step(state, event, turn.at)  # type: ignore[arg-type]
        state = taken.state
        for request in taken.effects:
            if isinstance(request, effects.Reword):
                yield Cue(request, state, turn.at)
                state = engine.step(state, events.Reworded(""), turn.at).state


def preference_for(judge: Chat, line: str, written: str) -> float | None:
    """From 0 to 1. The judge is told nothing of who wrote which, and sees them in both orders."""
    if line == written:
        return 0.5
    votes = []
    for first, second, ours in ((line, written, "A"), (written, line, "B")):
        verdict = judge.structured(
            [
                {"role": "system", "content": JUDGE},
                {"role": "user", "content": f"A: {first}\nB: {second}"},
            ],
            Preference,
            deadline_s=DEADLINE_S,
            max_tokens=20,
        )
        if verdict is None:
            return None
        votes.append(verdict.better == ours)
    return mean(votes)


def _standing(
    tenant: Tenant, model: Endpoint, cues: Sequence[Cue], calls: int, score: Judge
) -> Standing:
    spent: list[Reservation] = []

    def budget(amount: Decimal) -> Reservation | None:
        reservation = reserve_for_chat(tenant, amount)
        spent.extend(filter(None, [reservation]))
        return reservation

    chat = Unhurried(ChatClient([model], budget, Outages()), DEADLINE_S)
    tries = [_try(chat, cue) for cue in cues]
    # A line that was refused or never came did the caller no good.
    scores = [
        score(each["line"], each["written"]) if each["rule"] == "model_wording" else 0.0
        for each in tries
    ]
    judged = [each for each in scores if each is not None]
    return Standing(
        model=model.model,
        lines=len(cues),
        quality=round(mean(judged), 3) if 2 * len(judged) > len(scores) else None,
        refused=sum(each["rule"] == "gate_refused" for each in tries),
        unanswered=sum(each["rule"] == "written_line" for each in tries),
        median_ms=round(1000 * median(chat.took_s)),
        late=sum(took > chat_model.DEADLINE_S for took in chat.took_s),
        dollars_a_call=float(sum(each.amount for each in spent) / calls),
        examples=list({each["written"]: each for each in tries if each["line"]}.values())[:6],
    )


def _try(chat: Chat, cue: Cue) -> dict[str, str]:
    draft = chat_model.reword_with(chat, cue.request, cue.state)
    taken = engine.step(cue.state, draft, cue.at)
    refusal = next((each for each in taken.effects if isinstance(each, effects.Refused)), None)
    (spoken,) = (each.text for each in taken.effects if isinstance(each, effects.Speak))
    line = refusal.text if refusal else spoken if draft.text else ""
    # The judge is as blind to the caller's name as the models were.
    name = cue.state.details.name.partition(" ")[0] or "Sam"
    return {
        "written": cue.request.written.replace(name, "Sam"),
        "line": line.replace(name, "Sam"),
        "rule": taken.rule,
        "refusal": refusal.rule if refusal else "",
    }
