"""Takes down whatever details a burst holds, asked for or not."""

from dataclasses import replace

from ori.language.jobs import Fit
from ori.language.when import When
from outreach.assistant.agenda import agree, choose
from outreach.assistant.reading import Reading
from outreach.assistant.state import Asking, Goal
from outreach.assistant.turn import Turn


def take_down(turn: Turn, reading: Reading) -> bool:
    """True if Ori now knows something that it did not."""
    state = turn.state
    before = (state.details, state.email, state.wish, state.offered)
    given = {"name": reading.name, "phone": reading.phone, "address": reading.address}
    turn.keep(**{detail: value for detail, value in given.items() if value})
    state.email = reading.email or state.email
    _note_job(turn, reading)
    if state.goal in (Goal.BOOK, Goal.MOVE) and state.asking is not Asking.WHICH:
        note_time(turn, reading)
    gave_a_name = bool(reading.name) and state.asking is Asking.NAME
    return gave_a_name or (state.details, state.email, state.wish, state.offered) != before


def note_time(turn: Turn, reading: Reading) -> None:
    state, when = turn.state, reading.when
    if reading.picked and state.asking is Asking.TIME:
        choose(turn, reading.picked)
    if not when or when.unclear:
        return
    before, state.wish = state.wish, state.wish.told(when)
    state.wish_is_new = True
    if (chosen := state.details.starts_at) and not state.wish.fits(chosen):
        turn.keep(starts_at=None)
    if state.offered and all(map(state.wish.fits, state.offered)):
        only_rules_out = replace(when, not_days=frozenset(), not_times=frozenset()) == When()
        if state.wish == before or not only_rules_out:
            agree(turn)
    else:
        state.offered = ()


def _note_job(turn: Turn, reading: Reading) -> None:
    state, job = turn.state, reading.job
    if job is None or (state.details.job and state.goal is not Goal.CHAT):
        return
    # A plumber's list of other trades says nothing about what an agency's customers do.
    is_other_trade = job.fit is Fit.OTHER_TRADE and not turn.facts.books_calls
    is_the_subject = state.asking in (Asking.JOB, Asking.NOTHING)
    if job.fit >= Fit.LIKELY or (is_other_trade and is_the_subject and not reading.has_values):
        turn.keep(job=job)
        turn.note(f"Needs: {job.description[:120]}.")
