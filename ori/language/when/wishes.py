"""Find the days and times in a sentence, and what the speaker wishes about each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from ori.language.when.clock import read_time
from ori.language.when.days import READERS
from ori.language.when.mentions import Clock, Days, Mention, Window
from ori.language.when.stance import Bound, Stance, bound, stance
from ori.language.words import phrases

_CONTEXT = 120  # characters read on either side of a mention, which keeps the work linear
_TODAY = re.compile(r"this(?= (?:morning|afternoon|evening)\b)|(?=tonight\b)")
_GLUE = re.compile(
    r"(?:(?:at|on|in|of|the|for|around|about|or|and|nor|to|through|until|after|before|by|from"
    r"|between|any|time|sometime|either|maybe|say|like|um|uh) ?){0,4}"
)
_APPOSITION = re.compile(r"(?:, ?)?(?:(?:which|that) is|on|of|in)?")
_CORRECTION = phrases(
    r"""no; nope; actually; sorry; wait; i meant?; make (it|that); rather; instead; scratch that
    oops; on second \w+; better (yet|still); (change|move) (it|that); correction
    never ?mind; lets"""
)
_LIKEWISE = re.compile(r"\b(?:(?:so|neither|nor) (?:is|does|are|do)|same (?:for|with))$")
_MOVING = phrases("(mov|chang|reschedul)(e|ing); switch; push; bump; shift")
_LEADS_TO_AN_HOUR = re.compile(
    r"(?:^|[.,;!?]|\b(?:at|around|about|after|before|by|until|from|between|past|than|for|to|do|say"
    r"|try|take|it|that|the|is|not|but|except|or|maybe|like|mean|meant|said|no|actually|sorry|wait"
    r"|so|well|yes|yeah|ok|okay|um|uh"
    r"|prefer|rather|with|of|probably|perhaps|think|guess|free|want|book))$"
)
_NOT_AN_HOUR_AFTER = re.compile(r"\b(?:live|am|are|located|set|address is|it is|there is)(?: at)?$")
_VISIT_AT = re.compile(
    r"\b(?:come|book|appointment|visit|someone)\b.{0,20} (?:at|around|after|before)$"
)


@dataclass(frozen=True)
class Wish:
    value: Days | Clock | Window
    stance: Stance
    bound: Bound | None
    is_correction: bool  # takes the place of what was asked for before
    is_alternative: bool  # follows an "or"
    is_for_one_day: bool  # a time ruled out on a named day, and perhaps on no other


def wishes(text: str, today: date, *, asked: bool) -> Iterator[Wish]:
    mentions = _agreed(_plausible(list(_mentions(text, today)), text, asked), text)
    chains = _chains(mentions, text)
    previous = Stance.WANTED
    for index, chain in enumerate(chains):
        start = chains[index - 1][-1].end if index else 0
        end = chains[index + 1][0].start if index + 1 < len(chains) else len(text)
        lead = text[max(start, chain[0].start - _CONTEXT) : chain[0].start].strip()
        before = re.split(r"[.,;!?]", lead)[-1].strip()
        after = text[chain[-1].end : min(end, chain[-1].end + _CONTEXT)].strip()
        days = [mention.value for mention in chain if isinstance(mention.value, Days)]
        taken = stance(
            before, after, is_ahead=any(d.is_ahead for d in days), needs_a_request=not asked
        )
        if not days and previous is Stance.MENTIONED and _GLUE.fullmatch(lead.strip(", ")):
            taken = previous
        if previous is Stance.RULED_OUT and _LIKEWISE.search(before):
            taken = previous
        if before.endswith("no") and text[chain[0].end - 1] == "s":  # "no Mondays"
            taken = Stance.RULED_OUT
        previous = taken
        yield from _chain_wishes(chain, text, lead, after, taken)


def _chain_wishes(
    chain: list[Mention], text: str, lead: str, after: str, taken: Stance
) -> Iterator[Wish]:
    links = [lead, *(_between(text, a, b) for a, b in pairwise(chain))]
    if _MOVING.search(lead) and "to" in links[1:] and not lead.endswith("to"):
        # "Move it from Monday to Tuesday" asks only for Tuesday.
        moved_to = links.index("to", 1)
        chain, links, taken = chain[moved_to:], ["", *links[moved_to + 1 :]], Stance.WANTED
    bounds = [bound(link, after if link is links[-1] else "") for link in links]
    for index in range(1, len(chain)):
        same_kind = isinstance(chain[index].value, Days) == isinstance(chain[index - 1].value, Days)
        between = links[index] == "and" and links[index - 1].endswith("between")
        if same_kind and (between or links[index] in ("to", "through", "until")):
            bounds[index - 1 : index + 1] = Bound.FROM, Bound.BY
    has_time = any(not isinstance(mention.value, Days) for mention in chain)
    has_day = any(isinstance(mention.value, Days) for mention in chain)
    day_is_bounded = isinstance(chain[0].value, Days) and bounds[0] is not None
    corrects = bool(_CORRECTION.search(lead)) or after.startswith("instead")
    seen: set[bool] = set()
    for mention, link, limit in zip(chain, links, bounds, strict=True):
        is_day = isinstance(mention.value, Days)
        # "Not Tuesday at ten" leaves the rest of Tuesday open; "not until Tuesday at ten" is
        # about days alone.
        is_aside = is_day != day_is_bounded and has_day and has_time
        if not (is_aside and taken is Stance.RULED_OUT):
            first_of_kind = is_day not in seen
            yield Wish(
                mention.value,
                taken,
                limit,
                is_correction=corrects and first_of_kind,
                is_alternative="or" in link.split(),
                is_for_one_day=has_day and taken is Stance.RULED_OUT,
            )
        seen.add(is_day)


def _mentions(text: str, today: date) -> Iterator[Mention]:
    position = 0
    for word in re.finditer(r"\S+", text):
        start = word.start()
        if start < position:
            continue
        if match := _TODAY.match(text, start):
            yield Mention(Days(frozenset({today})), start, match.end())
        found = [(m, read) for pattern, read in READERS if (m := pattern.match(text, start))]
        if found:
            match, read = max(found, key=lambda pair: pair[0].end())
            yield Mention(read(match, today), start, position := match.end())
        elif timed := read_time(text, start):
            yield Mention(timed[0], start, position := timed[1])


def _plausible(mentions: list[Mention], text: str, asked: bool) -> list[Mention]:
    """Keep a bare number only where it stands as an hour would."""
    kept: list[Mention] = []
    for index, mention in enumerate(mentions):
        if isinstance(clock := mention.value, Clock) and clock.is_bare:
            before = text[max(mention.start - 40, 0) : mention.start].strip()
            links = [_between(text, kept[-1], mention)] if kept else []
            links += [_between(text, mention, other) for other in mentions[index + 1 : index + 2]]
            beside_another = any(_GLUE.fullmatch(link) for link in links)
            leads = None if _NOT_AN_HOUR_AFTER.search(before) else _LEADS_TO_AN_HOUR.search(before)
            if not asked:
                leads = _VISIT_AT.search(before)
            if not (beside_another or leads):
                continue
            if clock.time() is None and not before.endswith("at"):
                continue
        kept.append(mention)
    return kept


def _agreed(mentions: list[Mention], text: str) -> list[Mention]:
    """Join two names for one day ("tomorrow, Tuesday"). If they disagree, no day is left."""
    joined: list[Mention] = []
    for mention in mentions:
        last = joined[-1] if joined else None
        if (
            last
            and isinstance(last.value, Days)
            and isinstance(mention.value, Days)
            and _APPOSITION.fullmatch(_between(text, last, mention))
            and (day := _same_day(last.value, mention.value, text[last.start : mention.end]))
        ):
            joined[-1] = Mention(day, last.start, mention.end)
        else:
            joined.append(mention)
    return joined


def _same_day(first: Days, second: Days, written: str) -> Days | None:
    if first.is_span or second.is_span or None not in (first.weekday, second.weekday):
        return None
    if first.weekday is None and second.weekday is None:
        # "Next Friday, the twelfth" is one day; "today, tomorrow" and "the 4th, the 5th" are lists.
        if first.dates != second.dates and not re.search(r"day\b.*\d", written[-40:]):
            return None
        if written.startswith(("next", "this")):
            first = replace(first, weekday=min(first.dates, default=date.min).weekday())
        else:
            return replace(second, dates=first.dates & second.dates)
    weekday, named = (first.weekday, second) if second.weekday is None else (second.weekday, first)
    return replace(named, dates=frozenset(day for day in named.dates if day.weekday() == weekday))


def _chains(mentions: list[Mention], text: str) -> list[list[Mention]]:
    """Mentions that share one verb: "Monday or Tuesday at ten". A comma joins only a list."""
    chains: list[list[Mention]] = []
    in_list = False
    for mention in reversed(mentions):
        link = _between(text, mention, chains[-1][-1]) if chains else "."
        if _GLUE.fullmatch(link) or link in (", or", ", and") or (link == "," and in_list):
            chains[-1].append(mention)
            in_list = link.endswith((",", "or", "and"))
        else:
            chains.append([mention])
            in_list = False
    return [chain[::-1] for chain in reversed(chains)]


def _between(text: str, first: Mention, second: Mention) -> str:
    return text[first.end : min(second.start, first.end + _CONTEXT)].strip()
