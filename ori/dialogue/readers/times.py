"""Which days and times were asked for. The parser finds them, and the learned reader sets aside
any that were only mentioned ("you came in January") or were scorned ("eight, are you kidding")."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from ori.booking.business import Business
from ori.booking.offers import picked_by_position
from ori.booking.wishes import in_context
from ori.dialogue import commands as c
from ori.dialogue.commands import Command, Reader
from ori.dialogue.meanings import Cue, Reason
from ori.dialogue.readers.classifier import Lesson, Topic, classify
from ori.dialogue.readers.clauses import Clause, punctuated, without
from ori.dialogue.readers.utterance import Utterance
from ori.dialogue.state import (
    ABOUT_ADDRESS,
    ABOUT_NAME,
    ABOUT_PHONE,
    REVIEWING,
    Goal,
    Phase,
    State,
    Visit,
)
from ori.language.numbers import digitise
from ori.language.places.addresses import STREET_TYPES
from ori.language.when import When, hear_when

SURE = 0.7
LONGEST_BARE_TIME = 5  # words

_TO = re.compile(r"\b(?:to|until|till|for)\b", re.I)
# "Stop by tomorrow" names a day, and "by tomorrow" a deadline.
_DROP_BY = re.compile(r"\b(?:stop|drop|swing|come|pop) by\b", re.I)
_SAME = re.compile(r"\bsame (day|time)\b", re.I)
_THE_OTHER = re.compile(r"\bthe other (?:one|time|slot)\b", re.I)
_HOUR = r"(?:\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|noon)"
_CLOCK = rf"({_HOUR})((?::\d\d| thirty)?)(?: o'clock| ?[ap]\.?m\b\.?)?"
_WINDOW = re.compile(
    rf"\b(?:(?:between|from|the) )?{_CLOCK}(?: (?:and|to|till|until) | ?[-–] ?){_CLOCK}"
    r"(?: in the \w+)?(?: (?:one|slot|window))?(?!\w)",
    re.I,
)


def with_windows_as_starts(text: str, business: Business) -> str:
    """Where arrival windows are offered, "ten to twelve" is the one at ten, and not 11:50."""

    def start(window: re.Match[str]) -> str:
        opens, closes = (int(digitise(x.lower().replace("noon", "12"))) for x in window.group(1, 3))
        is_one = 0 < (closes - opens) % 12 * 60 <= business.arrival_window_minutes + 30
        return f"at {window[1]}{window[2]}" if is_one else window[0]

    return _WINDOW.sub(start, text) if business.arrival_window_minutes else text


def read(said: Utterance, text: str, clauses: Sequence[Clause]) -> list[Clause]:
    """Returns the clauses that are about a time and nothing else."""
    state, reason = said.state, said.reason
    moves = reason is Reason.MOVE_VISIT or any(each.kind == "move" for each in clauses)
    if moves and not state.expects_a_time and reason is not Reason.JOB:
        said.add(*_moving(said, clauses))
    elif reason in (Reason.CANCEL_VISIT, Reason.CHECK_VISIT):
        said.add(*mentioned(text, said.now))
    elif reason in (None, Reason.JOB, Reason.MOVE_VISIT) and state.goal is not Goal.MESSAGE:
        said.add(*_wanted(said, text, clauses))
    if not said.has(c.SetTime | c.Choose):
        return []
    timed = [each for each in clauses if is_about_a_time(each.text, said)]
    return [each for each in timed if state.expects_a_time or each.kind == "detail"]


def _wanted(said: Utterance, text: str, clauses: Sequence[Clause]) -> Iterator[Command]:
    state, now, lessons = said.state, said.now, said.sources.lessons
    asked = state.expects_a_time or any(each.kind == Cue.BOOK for each in clauses[-1:])
    timed = [each for each in clauses if _names_one(_hear(each.text, now, asked))]
    stances = {each.start: _stance([each.text], lessons) for each in timed}
    is_alone = sum(bool(_hear(each.text, now, asked)) for each in clauses) == 1
    if (
        state.expects_a_time
        and is_alone
        and timed
        and len(timed[0].text.split()) <= LONGEST_BARE_TIME
    ):
        # Scorn often comes in the next breath, so a bare time is judged with what follows it.
        stances[timed[0].start] = _stance([timed[0].text, text[timed[0].start :]], lessons)
    unwanted = [each for each in timed if stances[each.start]]
    # To a read-back, "that's right now" agrees and asks for nothing sooner.
    agreeing = [x for x in clauses if x.kind == "yes" and x not in timed]
    rest = without(text, [*unwanted, *(agreeing if state.phase in REVIEWING else ())])
    rest = punctuated(rest, said.clauses_in(rest))
    when = _hear(rest, now, asked)
    for clause in unwanted:
        if stances[clause.start] == "refused":
            when = _ruling_out(when, _hear(clause.text, now, asked))
    if any(each.kind == Cue.SOONEST for each in clauses) and not (when.time or when.unclear):
        when = replace(when, soonest=True)
        if when.latest and not when.date:  # "The first thing you have" is not the morning.
            when = replace(when, earliest=None, latest=None)
    if when.unclear and timed and stances[timed[-1].start] is None and len(clauses) > 1:
        when = _hear(timed[-1].text, now, asked)  # "It's not here till Thursday, so Friday."
    if not asked and _is_in_passing(said, when, clauses):
        return
    when = _like_the_visit(when, said.text, state.visits)
    if picked := _picked(rest, when, state):
        yield c.Choose(picked, reader=Reader.PARSER, words=rest)
    elif state.phase is Phase.WHICH_VISIT:
        yield c.MentionTime(_hear(text, now, asked), reader=Reader.PARSER, words=text)
    elif when := in_context(when, rest, state.wish, state.discussed, asked=asked):
        words = " ".join(each.text for each in timed) or rest
        yield c.SetTime(when, reader=Reader.PARSER, words=words)


def _is_in_passing(said: Utterance, when: When, clauses: Sequence[Clause]) -> bool:
    """Asked for something else, "I'm at work right now" and "one fifth Elm Road" name no time."""
    phase = said.state.phase
    if phase in ABOUT_ADDRESS and not said.has(c.SetAddress):
        return not STREET_TYPES.keys().isdisjoint(re.findall(r"\w+", said.text.lower()))
    is_bare_now = when == When(soonest=True) and all(x.kind != Cue.SOONEST for x in clauses)
    return is_bare_now and phase in {*ABOUT_NAME, *ABOUT_ADDRESS, *ABOUT_PHONE}


def mentioned(text: str, now: datetime) -> Iterator[Command]:
    when = hear_when(text, now)
    if when.date is None and len(when.not_days) == 1:
        when = When(date=min(when.not_days))  # "I can't make Friday" is about Friday's visit.
    if when.date or when.time:
        yield c.MentionTime(when, reader=Reader.PARSER, words=text)


def _moving(said: Utterance, clauses: Sequence[Clause]) -> Iterator[Command]:
    """Someone who moves a visit may name its old time, its new one or both."""
    state, now, lessons = said.state, said.now, said.sources.lessons
    old, new = [], []
    for clause in clauses:
        before, after = _from_and_to(clause.text, now)
        when = hear_when(after, now)
        is_old = _is_a_visit_s(when, state) or when.not_days or _stance([after], lessons)
        old += [before, after] if is_old else [before]
        new += [after] if _wishes_for_one(when) and not is_old else []
    yield from mentioned(", ".join(filter(None, old)), now)
    if when := _like_the_visit(hear_when(", ".join(new), now), said.text, state.visits):
        yield c.SetTime(when, reader=Reader.PARSER, words=", ".join(new) or said.text)


def is_about_a_time(text: str, said: Utterance) -> bool:
    """As "Anything later?" is, which asks the team nothing."""
    state = said.state
    when = _hear(text, said.now, state.expects_a_time)
    in_play = in_context(when, text, state.wish, state.discussed, asked=state.expects_a_time)
    return bool(in_play or picked_by_position(text, state.offered))


def _hear(text: str, now: datetime, asked: bool) -> When:
    return hear_when(_DROP_BY.sub("come", text), now, asked=asked)


def _names_one(when: When) -> bool:
    """A wish for some day or time, and nothing that the parser already knows to be ruled out."""
    return _wishes_for_one(when) and not (when.not_days or when.not_times)


def _wishes_for_one(when: When) -> bool:
    return bool(when.date or when.time or when.days or when.earliest or when.latest)


def _stance(texts: Sequence[str], lessons: Sequence[Lesson]) -> str | None:
    stances = (classify(Topic.TIMING, text, lessons).sure(SURE) for text in texts)
    first, *others = stances
    return "refused" if "refused" in others else None if first == "wanted" else first


def _ruling_out(when: When, refused: When) -> When:
    if refused.time:
        return replace(when, not_times=when.not_times | {refused.time})
    if refused.earliest or refused.latest:
        # "I work till three" bounds the day, and the parser has already turned it round.
        return replace(when, earliest=refused.earliest, latest=refused.latest)
    days = {refused.date} if refused.date else refused.days
    return replace(when, not_days=when.not_days | days)


def _like_the_visit(when: When, text: str, visits: Sequence[Visit]) -> When:
    """As in "the same day, but later" and "Friday, same time"."""
    same = {word.lower() for word in _SAME.findall(text)}
    if len(visits) != 1:
        return when
    start = visits[0].starts_at
    day, time = (
        (start.date() if "day" in same else None),
        (start.time() if "time" in same else None),
    )
    return replace(when, date=when.date or day, time=when.time or time)


def _picked(text: str, when: When, state: State) -> datetime | None:
    visits = tuple(visit.starts_at for visit in state.visits)
    choices = {Phase.TIME: state.offered, Phase.WHICH_VISIT: visits}.get(state.phase, ())
    left = [slot for slot in choices if slot.time() not in when.not_times]
    if len(left) == 1 < len(choices) and _THE_OTHER.search(text):
        return left[0]
    names_its_own = when.time or when.date or when.days or when.not_days
    return None if names_its_own else picked_by_position(text, choices)


def _from_and_to(text: str, now: datetime) -> tuple[str, str]:
    for link in reversed(list(_TO.finditer(text))):
        before, after = text[: link.start()], text[link.end() :]
        if _names_one(hear_when(before, now)) and _names_one(hear_when(after, now)):
            return before, after
    return "", text


def _is_a_visit_s(when: When, state: State) -> bool:
    starts = [visit.starts_at for visit in state.visits]
    is_exact = bool(when.date or when.time) and not (when.earliest or when.latest)
    return is_exact and any(
        when.date in (None, start.date()) and when.time in (None, start.time()) for start in starts
    )
