"""How a freight call can end, as the console words it."""

from enum import StrEnum

from calls.negotiation.state import Outcome


class Unreached(StrEnum):
    """Endings that the dialogue never sees."""

    NO_ANSWER = "no_answer"
    BUSY = "busy"
    FAILED = "failed"


OUTCOMES: dict[str, str] = {each.value: each.replace("_", " ").capitalize() for each in Outcome} | {
    Outcome.ESCALATED.value: "Above the ceiling",
    Outcome.WANTS_PERSON.value: "Wants a person",
    Outcome.SCREENED.value: "Call screener",
    Unreached.NO_ANSWER.value: "No answer",
    Unreached.BUSY.value: "Busy",
    Unreached.FAILED.value: "Call failed",
}

# Nothing was settled, so these are worth another attempt.
INCONCLUSIVE = frozenset(
    {*Unreached, Outcome.VOICEMAIL, Outcome.SCREENED, Outcome.SILENT, Outcome.HUNG_UP}
)
# Ori has told the transporter that a person will look.
FOR_A_PERSON = frozenset({Outcome.ESCALATED, Outcome.WANTS_PERSON, Outcome.NOT_UNDERSTOOD})
