"""Chooses among the drafts that passed the checks, and leaves each one's scores and reasons."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from ori.files.plaintext import tidy
from ori.ml.chat import Chat
from outreach.campaigns.drafters import Draft
from outreach.campaigns.profile import Fact, Kind
from outreach.models.prospects import Style

DEADLINE_S = 45
TOP = 5
CHARACTERS_A_POINT = 40
SUITS = {
    Style.DIRECT: {Kind.SPECIALITY, Kind.TRADE},
    Style.CURIOUS: {Kind.ALL_HOURS, Kind.HIRING, Kind.QUOTE},
    Style.WARM: {Kind.RATING, Kind.HISTORY, Kind.FAMILY},
}
INSTRUCTIONS = (
    "Score each numbered text from 1 to 5 for how likely a busy business owner is to reply, "
    "with a short reason."
)


class Mark(BaseModel):
    number: int
    score: int = Field(ge=1, le=TOP)
    reason: str


class Marks(BaseModel):
    marks: list[Mark]


def pick(drafts: Sequence[Draft], hook: Fact, chat: Chat | None) -> Draft | None:
    passed = [draft for draft in drafts if not draft.problems]
    if not passed:
        return None
    shortest = min(len(draft.text) for draft in passed)
    for draft in passed:
        extra, questions = len(draft.text) - shortest, draft.text.count("?")
        suits = hook.kind in SUITS[draft.style]
        draft.scores = {
            "fit": TOP if suits else 2,
            "brevity": max(1, TOP - round(extra / CHARACTERS_A_POINT)),
            "ask": max(1, TOP + 1 - questions) if questions else 1,
        }
        draft.reasons = [
            f"A {draft.style} tone {'suits' if suits else 'does little for'} this hook.",
            f"{extra} characters longer than the shortest." if extra else "The shortest.",
            {0: "Asks nothing.", 1: "Asks one thing."}.get(questions, f"Asks {questions} things."),
        ]
    if chat and len(passed) > 1:
        _add_opinion(passed, chat)
    return max(passed, key=lambda draft: sum(draft.scores.values()))


def _add_opinion(drafts: Sequence[Draft], chat: Chat) -> None:
    listed = "\n".join(f"{number}. {draft.text}" for number, draft in enumerate(drafts, 1))
    reply = chat.structured(
        [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": listed}],
        Marks,
        deadline_s=DEADLINE_S,
    )
    marks = sorted(reply.marks, key=lambda mark: mark.number) if reply else []
    # Marks for only some of them would be unfair to the rest.
    if [mark.number for mark in marks] == list(range(1, len(drafts) + 1)):
        for draft, mark in zip(drafts, marks, strict=True):
            draft.scores["model"] = 2 * mark.score
            draft.reasons.append(f"Model: {tidy(mark.reason)[:200]}")
