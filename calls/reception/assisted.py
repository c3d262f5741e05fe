"""A second reading, with what the host's models made of words that the rules could not place."""

import re
from datetime import datetime

from calls.reception import cues
from calls.reception.events import Interpreted
from calls.reception.reading import ABOUT_JOB, ABOUT_NAME, Reading, read, read_address
from calls.reception.replies import ON_NO, ON_YES
from calls.reception.state import Phase, State
from ori.language.intents import Intent
from ori.language.jobs import Fit, Job, clauses
from ori.language.names import find_name
from ori.language.when import hear_when

# A model's guess at these can only make Ori state a fact, never act.
INFORMATIONAL = {Intent.HOURS, Intent.PRICE, Intent.AREA, Intent.SERVICES, Intent.DURATION}


def needs_help(reading: Reading, state: State) -> bool:
    if reading.hazard or reading.backchannel or state.phase is Phase.MESSAGE:
        return False
    if reading.question:
        return True
    if reading.intents or reading.urgent or reading.bad_phone or reading.disputed:
        return False
    if state.phase in ABOUT_JOB and reading.job and reading.job.fit is Fit.UNKNOWN:
        return True
    yes_or_no = state.phase in {*ON_YES, *ON_NO} - ABOUT_JOB and reading.consent
    return not (reading.has_values or reading.mentioned or reading.plain_no or yes_or_no)


def read_with_help(help_: Interpreted, state: State, now: datetime) -> Reading:
    reading = read(help_.said, state, now)
    reading.answer = help_.answer
    if help_.answer:
        return reading
    guessed = help_.intent or (help_.proposal.intent if reading.question else None)
    if guessed and not reading.intents and (help_.intent or guessed in INFORMATIONAL):
        reading.intents = frozenset([guessed])
    elif state.phase in ABOUT_JOB and (reading.job is None or reading.job.fit is Fit.UNKNOWN):
        described = ", ".join(clauses(reading.text))
        if described and (help_.service or help_.other_trade):
            fit = Fit.LIKELY if help_.service else Fit.OTHER_TRADE
            reading.job, reading.question = Job(described, fit, help_.service), ""
    if not (reading.has_values or reading.intents or reading.question):
        _read_proposal(reading, help_, state, now)
    return reading


def _read_proposal(reading: Reading, help_: Interpreted, state: State, now: datetime) -> None:
    """A model may point at words; they count if the caller said them and a parser accepts them."""

    def quoted(span: str) -> str:
        match = re.search(rf"(?<![\w'-]){re.escape(span)}(?![\w'-])", reading.text, re.I)
        return match[0] if match and not cues.NEGATED.search(reading.text[: match.start()]) else ""

    proposal = help_.proposal
    if state.phase in ABOUT_NAME and (name := quoted(proposal.name)).istitle():
        reading.name = find_name(name, asked=True)
    elif state.phase is Phase.ADDRESS:
        read_address(reading, quoted(proposal.address), state)
    elif state.phase is Phase.TIME:
        reading.when = hear_when(quoted(proposal.when), now)
