"""Add a sentence's wishes up to one answer."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from ori.language.when.mentions import HORIZON_DAYS, Clock, Days, Window, span
from ori.language.when.stance import Bound, Stance
from ori.language.when.text import prepared
from ori.language.when.wishes import Wish, wishes
from ori.language.words import phrases

_SOONEST = r"""asap; a s a p; as (soon|early|quick|quickly|fast) as; soonest
    (?<!at the )earliest; (first|next) (available|opening|free|you)\b
    (right|straight) away; immediately; sooner the better
    (come|someone|somebody|here) (\w+ )?(right )?(now|soon); whenever you (can|have)"""
_URGES = phrases(_SOONEST)
_SHRUGS = phrases(
    """any (time|day); whenever(?! (i|we|the|my)\\b); whatever; whichever; (right )?now(?= [.!?]|$)
    (i am|we are) (\\w+ )?(flexible|easy); does not matter; no preference; ^soon; up to you
    ^anything(?= [.!]|$| is| works| will); at the earliest
    (in|within) (an|the|half an|\\d) hours?"""
)
_NO_HURRY = phrases("not ~ (asap|away|immediately|soon|now); not (asap|right away|right now|now)")
_MINUTE = dt.timedelta(minutes=1)
_DAY = dt.timedelta(days=1)


@dataclass(frozen=True)
class DayPart:
    """Start times that would do on these days, both ends included."""

    days: frozenset[dt.date]
    earliest: dt.time
    latest: dt.time


@dataclass(frozen=True)
class When:
    date: dt.date | None = None  # exactly one day was asked for
    time: dt.time | None = None
    days: frozenset[dt.date] = frozenset()  # several would do
    earliest: dt.time | None = None  # start times that would do, both ends included
    latest: dt.time | None = None
    not_days: frozenset[dt.date] = frozenset()
    not_times: frozenset[dt.time] = frozenset()
    soonest: bool = False
    weekday: int | None = None  # set when `date` came only from a bare weekday name
    unclear: bool = False  # something like a date or time was said, and can't be trusted
    # "Monday morning or Tuesday afternoon". The days and the window above then cover them all.
    parts: tuple[DayPart, ...] = ()

    def __bool__(self) -> bool:
        return self != When()


def hear_when(text: str, now: dt.datetime, *, asked: bool = True) -> When:
    """Read the days and times in `text`. `asked` says that it answers "when?"."""
    text, today = prepared(text), now.date()
    heard = [w for w in wishes(text, today, asked=asked) if w.stance is not Stance.MENTIONED]
    trusted = [wish for wish in heard if wish.stance is not Stance.UNSURE]
    soonest = _URGES.search(text) or (asked and _SHRUGS.search(text))
    when = When(soonest=bool(soonest) and not _NO_HURRY.search(text), unclear=trusted != heard)
    days = _standing([w for w in trusted if isinstance(w.value, Days)])
    times = _standing([w for w in trusted if not isinstance(w.value, Days)])
    when = _with_days(when, days, today)
    standing = {id(wish) for wish in (*days, *times) if wish.stance is Stance.WANTED}
    if not (parts := _parts([wish for wish in trusted if id(wish) in standing], today)):
        return _with_times(when, times)
    when = _with_times(when, [wish for wish in times if wish.stance is not Stance.WANTED])
    earliest = max(min(part.earliest for part in parts), when.earliest or dt.time.min)
    latest = min(max(part.latest for part in parts), when.latest or dt.time.max)
    return replace(
        when,
        earliest=None if earliest == dt.time.min else earliest,
        latest=None if latest == dt.time.max else latest,
        parts=parts,
    )


def _parts(wanted: Sequence[Wish], today: dt.date) -> tuple[DayPart, ...]:
    """Empty unless different days were each given a different time."""
    runs = [list(run) for _, run in groupby(wanted, lambda wish: isinstance(wish.value, Days))]
    if len(runs) < 4 or len(runs) % 2:
        return ()
    parts = []
    for pair in zip(runs[::2], runs[1::2], strict=True):
        days, times = pair if isinstance(pair[0][0].value, Days) else pair[::-1]
        when = _with_times(_with_days(When(), days, today), times)
        if when.unclear:
            return ()
        earliest, latest = when.time or when.earliest, when.time or when.latest
        dates = frozenset([when.date]) if when.date else when.days
        parts.append(DayPart(dates, earliest or dt.time.min, latest or dt.time.max))
    differ = len({part.days for part in parts}) > 1 < len({(x.earliest, x.latest) for x in parts})
    return tuple(parts) if differ else ()


def _standing(heard: Sequence[Wish]) -> list[Wish]:
    """Drop what the speaker took back. A correction keeps a wider wish said before the slip."""
    wanted: list[Wish] = []
    for wish in heard:
        if wish.stance is Stance.WANTED:
            if wish.is_correction:
                wanted = [w for w in wanted[:-1][:1] if _is_wide(w) and not _is_wide(wish)]
            wanted.append(wish)
    return wanted + [wish for wish in heard if wish.stance is Stance.RULED_OUT]


def _is_wide(wish: Wish) -> bool:
    return isinstance(wish.value, Window) or (isinstance(wish.value, Days) and wish.value.is_span)


def _with_days(when: When, heard: Sequence[Wish], today: dt.date) -> When:
    named: list[Days] = []
    within: frozenset[dt.date] | None = None
    refused: set[dt.date] = set()
    for index, wish in enumerate(heard):
        days = wish.value
        assert isinstance(days, Days)
        if not days.dates:
            return replace(when, unclear=True)
        dates = _bounded(days.dates, wish.bound, today)
        if _closes_range(heard, index):
            continue
        if _closes_range(heard, index + 1):
            dates = _day_range(days, heard[index + 1].value)
        if wish.stance is Stance.RULED_OUT:
            refused |= dates
        elif not (days.is_span or wish.bound) or (wish.is_alternative and named):
            named.append(replace(days, dates=dates))
        elif within is None:
            within = dates
        else:
            within = within | dates if wish.is_alternative else within & dates or within | dates
    wanted = _narrowed(named, within) - refused
    when = replace(when, not_days=frozenset(refused))
    if len(wanted) != 1:
        return replace(when, days=wanted)
    is_bare = within is None and all(days.weekday is not None for days in named)
    return replace(when, date=min(wanted), weekday=min(wanted).weekday() if is_bare else None)


def _narrowed(named: Sequence[Days], within: frozenset[dt.date] | None) -> frozenset[dt.date]:
    dates = frozenset(day for days in named for day in days.dates)
    if within is None:
        return dates
    weekdays = {days.weekday for days in named}
    chosen = {day for day in within if day in dates or day.weekday() in weekdays}
    firsts = {day for day in chosen if day - 7 * _DAY not in chosen}
    return frozenset(firsts) or dates | within


def _closes_range(heard: Sequence[Wish], index: int) -> bool:
    pair = heard[max(index - 1, 0) : index + 1]
    return [wish.bound for wish in pair] == [Bound.FROM, Bound.BY] and pair[0].stance is pair[
        1
    ].stance


def _day_range(first: Days, last: object) -> frozenset[dt.date]:
    assert isinstance(last, Days)
    start, end = min(first.dates), max(last.dates, default=dt.date.min)
    if end < start and first.weekday is not None:
        end += 7 * _DAY  # "Monday to Friday", said on a Wednesday
    return span(start, end)


def _bounded(dates: frozenset[dt.date], bound: Bound | None, today: dt.date) -> frozenset[dt.date]:
    match bound:
        case Bound.AFTER:
            return span(max(dates) + _DAY, max(dates) + HORIZON_DAYS * _DAY)
        case Bound.FROM:
            return span(min(dates), min(dates) + HORIZON_DAYS * _DAY)
        case Bound.BEFORE:
            return span(today, min(dates) - _DAY)
        case Bound.BY:
            return span(today, max(dates))
    return dates


def _with_times(when: When, heard: Sequence[Wish]) -> When:
    wanted = [wish.value for wish in heard if wish.stance is Stance.WANTED]
    halves = {value.half for value in wanted if isinstance(value, Window)}
    half = halves.pop() if len(halves) == 1 else ""
    exact: set[dt.time] = set()
    refused: set[dt.time] = set()
    windows: list[Window] = []
    for index, wish in enumerate(heard):
        is_wanted = wish.stance is Stance.WANTED
        if isinstance(wish.value, Clock):
            at = wish.value.time(half if is_wanted and not wish.is_alternative else "")
            if at is None:
                return replace(when, unclear=True)
            if not wish.bound:
                (exact if is_wanted else refused).add(at)
                continue
            window = _beyond(Window(at, at), wish.bound, inclusive=is_wanted)
            if not is_wanted and _closes_range(heard, index + 1):
                continue  # "I work nine to five" leaves the time after five
        else:
            assert isinstance(wish.value, Window)
            window = _beyond(wish.value, wish.bound, inclusive=False)
        if not is_wanted:
            windows.append(_outside(window))
        elif wish.is_alternative and windows:
            windows.append(_either(windows.pop(), window))
        else:
            windows.append(window)
    if when.date and any(wish.is_for_one_day for wish in heard):
        refused -= exact  # "not tomorrow at ten, Wednesday at ten"
    exact -= refused
    when = replace(when, not_times=frozenset(refused))
    if len(exact) == 1:
        return replace(when, time=exact.pop())
    if exact:
        windows = [Window(min(exact), max(exact))]
    earliest = max((w.earliest for w in windows if w.earliest), default=None)
    latest = min((w.latest for w in windows if w.latest), default=None)
    if earliest and latest and earliest > latest:
        return replace(when, unclear=True)
    return replace(when, earliest=earliest, latest=latest)


def _beyond(window: Window, bound: Bound | None, *, inclusive: bool) -> Window:
    """People who say "after three" will take three o'clock."""
    match bound:
        case Bound.AFTER:
            return Window(window.latest if inclusive else _shift(window.latest, _MINUTE), None)
        case Bound.FROM:
            return Window(window.earliest, None)
        case Bound.BEFORE:
            return Window(None, _shift(window.earliest, -_MINUTE))
        case Bound.BY:
            return Window(None, window.latest)
    return window


def _outside(window: Window) -> Window:
    """What a ruled-out window leaves: the time before it, or after it if it starts by lunch."""
    if window.earliest and (window.latest is None or window.earliest >= dt.time(12)):
        return Window(None, _shift(window.earliest, -_MINUTE))
    return Window(_shift(window.latest, _MINUTE), None)


def _either(first: Window, second: Window) -> Window:
    return Window(
        min(first.earliest, second.earliest) if first.earliest and second.earliest else None,
        max(first.latest, second.latest) if first.latest and second.latest else None,
    )


def _shift(at: dt.time | None, by: dt.timedelta) -> dt.time | None:
    return at and (dt.datetime.combine(dt.date(2000, 1, 2), at) + by).time()
