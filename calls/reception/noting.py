"""Takes down whatever details an utterance holds, asked for or not."""

import re
from dataclasses import replace

from calls.reception import lines, mishearing, timing
from calls.reception.reading import ABOUT_JOB, ABOUT_NAME, Reading
from calls.reception.state import Phase
from calls.reception.turn import Turn
from ori.language.jobs import MAX_LENGTH, Fit
from ori.language.spelling import say_letters

_REPLACES = re.compile(r"\b(?:no|not|actually|instead|i mean|sorry)\b", re.I)
_ADDS = re.compile(r"\b(?:also|too|as well|plus|another)\b", re.I)


def take_down(turn: Turn, reading: Reading) -> bool:
    """True if Ori now knows something that it did not."""
    state = turn.state
    before = (state.details, state.wish, state.offered, len(state.to_spell))
    if state.line.is_spoken:
        reading.address = reading.address and mishearing.as_known(reading.address, state)
        mishearing.note_restated(state, reading)
    _job(turn, reading)
    _name(turn, reading)
    if reading.address:
        turn.keep(address=reading.address)
    if phone := reading.phone or (reading.this_number and state.caller.number):
        turn.keep(phone=phone)
        state.digits_so_far = ""
    if reading.access not in state.details.access:
        turn.keep(access=f"{state.details.access}, {reading.access}".lstrip(", ")[-MAX_LENGTH:])
        turn.say(lines.NOTED)
    timing.take_down(turn, reading)
    return (state.details, state.wish, state.offered, len(state.to_spell)) != before


def _name(turn: Turn, reading: Reading) -> None:
    state, heard = turn.state, reading.name
    if heard is None:
        return
    if heard.spelled:
        letters = say_letters(heard.spelled) if state.line.is_spoken else "-".join(heard.spelled)
        turn.say(lines.SPELLED.format(letters=letters))
    elif state.phase in ABOUT_NAME:
        turn.say(lines.THANKS.format(name=heard.name.split()[0]), conversational=True)
    turn.keep(name=heard.name)


def _job(turn: Turn, reading: Reading) -> None:
    state, heard = turn.state, reading.job
    known = state.details.job
    if heard is None or heard == known:
        return
    if known is None or known.fit < Fit.LIKELY:
        if state.phase is Phase.JOB and heard.fit is Fit.VAGUE:
            heard = replace(heard, fit=Fit.LIKELY)  # Asked outright, "some plumbing" will do.
        if heard.fit >= Fit.LIKELY or state.phase in {*ABOUT_JOB, Phase.ANYTHING_ELSE}:
            turn.keep(job=heard)
    elif heard.fit is Fit.OURS and heard.description.casefold() not in known.description.casefold():
        adds = _ADDS.search(reading.text)
        if _REPLACES.search(reading.text) and not adds:
            turn.keep(job=heard)
        elif adds or heard.service != known.service:
            both = f"{known.description}, and {heard.description}"[:MAX_LENGTH]
            turn.keep(job=replace(known, description=both))
