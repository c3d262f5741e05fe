"""Opening hours, from a footer, a table, a sentence or JSON-LD. "24/7" is never taken for them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import time
from itertools import groupby

from knowledge.reading.money import AMOUNT
from knowledge.reading.segments import segments
from knowledge.website import structured
from knowledge.website.findings import Found
from knowledge.website.meaning import LONGEST_LABEL, Topic, odds
from knowledge.website.outline import Line, Outline
from ori.booking.hours import MIDNIGHT, Shift, read_hours

Hours = tuple[Shift, ...]
# Most times on a business's site are its hours, so words that say nothing leave them so.
SURE_THEY_ARE_NOT = 0.7

_DAY = (
    r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?"
    r"|(?-i:Mo|Tu|We(?=\s*[-–,\d])|Th|Fr|Sa|Su))\b\.?"
)
# As in "M-Th 8-5, F 8-12", but not the F before a fax number.
_INITIAL = r"(?-i:M(?=\s*[-–]\s*(?:F|Th|Sat?)\b)|F(?=:? \d\d?\b(?!-\d{3})))"
_TO = r"\s*(?:[-‐‑−–—~]|to\b|through\b|thru\b|'?till?\b|until\b)\s*"
_TIME = r"(?:\d{1,2}(?:[:.]?\d\d)?(?:\s*[ap]\.?\s?m\b\.?|[ap]\b)?(?:\s*noon)?|noon|midday|midnight)"
_PIECE = re.compile(
    rf"\b(?P<first>{_DAY}|{_INITIAL})(?:{_TO}(?P<last>{_DAY}|F\b))?"
    r"|\b(?P<run>weekdays?|weekends?|daily|every ?day|(?<!/)(?:7|seven) days(?: a week)?)\b"
    rf"|(?<![\w$£€:.-])(?P<between>between )?(?P<opens>(?![12]\d{{3}}){_TIME})"
    rf"(?(between) and |{_TO})(?P<closes>{_TIME})"
    r"(?![\w-]|:\d| (?:days|hours|years|weeks|min))"
    r"|\b(?P<only>(?:emergenc(?:y|ies)|on.call)(?: [\w-]+)? only)\b"
    r"|\b(?P<shut>closed|by (?:appointment|appt|arrangement|request)|24 ?(?:hours|hrs|/7))",
    re.I,
)
_CLOSED_ON = re.compile(
    rf"(?:^|(?<=[,.(]) ?)closed (?:on )?{_DAY}(?:(?: and | ?[&/–-] ?){_DAY})*(?=[,.)]|$)", re.I
)
_HALF_PAST = re.compile(r"half past (\d\d?)", re.I)
_CLAUSES = re.compile(
    r"\s*(?:[|·•;]|\b(?:with|plus|but)\b| and (?=we |our |an? )"
    rf"|, (?:and )?(?=(?!{_DAY}|from|between|weekdays)[a-z]{{4,}} ))\s*",
    re.I,
)
_A_TIME = re.compile(rf"(?=.*[:m]){_TIME}", re.I)


@dataclass(frozen=True)
class _Piece:
    """Some days, or what holds on them: "8-5", or "" for closed."""

    is_days: bool
    text: str


def hours_of(pages: Sequence[Outline]) -> Found[Hours] | None:
    """The fullest statement, and at a tie what visitors see. Any that differs is quoted too."""
    found = [each for page in pages for each in _shown(page)] + list(_declared(pages))
    found = [each for each in found if any(map(_is_most_of_a_morning, each.value))]
    if not found:
        return None
    best = max(found, key=lambda each: len({shift.weekday for shift in each.value}))
    differing = [each.quotes[0] for each in found if not set(each.value) <= set(best.value)]
    return Found(best.value, (*best.quotes, *differing[:1]))


def _is_most_of_a_morning(shift: Shift) -> bool:
    """A statement with nothing longer is about a break or an event."""
    return shift.closes.hour - shift.opens.hour >= 3


def _shown(page: Outline) -> Iterator[Found[Hours]]:
    heading = ""
    for has_pieces, run in groupby(_joined(page.lines), lambda x: bool(_PIECE.search(x.text))):
        lines = list(run)
        if has_pieces and _is_under_opening(heading, lines[0].text):
            clauses = [each for line in lines for each in _opening_clauses(line.text)]
            yield Found.at(_shifts(_in_order(clauses)), " · ".join(clauses), page.url)
        heading = lines[-1].text if lines[-1].level and not lines[-1].link else ""


def _joined(lines: list[Line]) -> Iterator[Line]:
    """A table may have one column for opening and another for closing."""
    for is_a_time, run in groupby(lines, lambda line: bool(_A_TIME.fullmatch(line.text))):
        first, *others = run
        if is_a_time and len(others) == 1:
            yield replace(first, text=f"{first.text} – {others[0].text}")
        else:
            yield from (first, *others)


def _is_under_opening(heading: str, first: str) -> bool:
    """The line's own opening words are weighed with its heading's."""
    return not heading or _is_opening(f"{heading} {_PIECE.split(first)[0]}")


def _in_order(clauses: list[str]) -> list[_Piece]:
    """Less any "Open today 8-5" above lines that have days and times of their own."""
    each = [_pieces(clause) for clause in clauses]
    dated = next((at for at, one in enumerate(each) if any(x.is_days for x in one)), 0)
    stands_alone = bool(each) and not all(piece.is_days for piece in each[dated])
    return [piece for one in each[dated * stands_alone :] for piece in one]


def _opening_clauses(text: str) -> Iterator[str]:
    for sentence in segments(text):
        is_opening = True
        for clause in _CLAUSES.split(sentence.strip()):
            if (first := _PIECE.search(clause)) and not AMOUNT.search(clause):
                # Words before the first day govern what follows, as in "On call: Sat 9-5; Sun 9-1".
                lead = clause[: first.start()]
                words = lead if re.search(r"[a-z]{4}", lead, re.I) else _beside(clause)
                if re.search(r"[a-z]{4}", words, re.I):
                    is_opening = _is_opening(words)
                if is_opening:
                    yield clause
                is_opening = is_opening or words is not lead


def _beside(clause: str) -> str:
    """The words that qualify some times, and not a remark that follows them after a comma."""
    parts = re.split(r"[,(]|\s[-–—]\s(?=\D)|(?=24)", clause)
    timed = [part for part in parts if any(each["opens"] for each in _PIECE.finditer(part))]
    return _PIECE.sub(" ", " ".join(timed))


def _is_opening(words: str) -> bool:
    label = " ".join(re.findall(r"[^\W\d][\w'’?-]*", words)[-2 * LONGEST_LABEL :])
    return not label or odds(Topic.TIMES, label)["other"] < SURE_THEY_ARE_NOT


def _pieces(clause: str) -> list[_Piece]:
    pieces: list[_Piece] = []
    # Days that are only said to be closed add nothing, and would take the next days' times.
    for found in _PIECE.finditer(_HALF_PAST.sub(r"\1:30", _CLOSED_ON.sub("", clause))):
        if found["first"]:
            days = "-".join(each[:2] for each in (found["first"], found["last"]) if each)
            pieces.append(_Piece(True, days))
        elif found["run"]:
            run = found["run"].lower().rstrip("s")
            pieces.append(_Piece(True, f"{run}s" if run.startswith("week") else "daily"))
        elif found["opens"]:
            pieces.append(_Piece(False, _span(found["opens"], found["closes"])))
        elif found["only"] and pieces and not pieces[-1].is_days:
            pieces[-1] = _Piece(False, "")
        elif not (pieces and pieces[-1].text[:1].isdigit() and found["shut"][:1] in "2bB"):
            pieces.append(_Piece(False, ""))
    return pieces


def _span(opens: str, closes: str) -> str:
    """As `read_hours` reads it. Nobody opens at one in the morning, so "1-5" is an afternoon."""
    opens, closes = (
        re.sub(r"(?<=[ap])$", "m", re.sub(r"\s|\.(?!\d)", "", each))
        for each in (re.sub(r".*(?:noon|midday)", "12pm", x.lower()) for x in (opens, closes))
    )
    if re.fullmatch(r"[1-5](?:[:.]\d\d)?", opens):
        opens += "pm"
    if opens.endswith("pm") and re.fullmatch(r"[1-9](?:[:.]\d\d)?", closes):
        closes += "pm"
    return f"{opens}-{closes}"


def _shifts(pieces: list[_Piece]) -> Hours:
    """Days go with the times after them, or with those before if the times come first."""
    runs = [list(run) for _, run in groupby(pieces, lambda piece: piece.is_days)]
    by_day: dict[int, list[Shift]] = {}
    while len(runs) > 1:
        first, second = runs.pop(0), runs.pop(0)
        if len(runs) == 1 and len(second) > 1:
            # The order turns round in "Mon-Fri 8-5 and 9-1 on Saturday".
            second, runs = second[:-1], [second[-1:], *runs]
        days, times = (first, second) if first[0].is_days else (second, first)
        # A table may have all its days and then all their times. Two may be a day's two halves.
        is_across = len(days) == len(times) > 1 and not _is_split_day(times)
        for index, day in enumerate(days):
            spans = [each.text for each in (times[index : index + 1] if is_across else times)]
            with suppress(ValueError):
                shifts = read_hours(f"{day.text} {' '.join(spans)}") if any(spans) else ()
                for weekday in {each.weekday for each in read_hours(day.text)}:
                    by_day[weekday] = _with_break([x for x in shifts if x.weekday == weekday])
    kept = (each for day in sorted(by_day) for each in by_day[day])
    return tuple(each for each in kept if not each.is_overnight and not _is_all_day(each))


def _is_split_day(times: list[_Piece]) -> bool:
    with suppress(ValueError):
        (first,), (second,) = (read_hours(f"Mon {each.text}") for each in times if each.text)
        return len(times) == 2 and first.closes <= second.opens
    return False


def _with_break(day: list[Shift]) -> list[Shift]:
    """A span inside another is a break, as in "8-5 (closed 12-1)"."""
    if len(day) == 2 and day[1].opens < day[1].closes < day[0].closes:
        return [replace(day[0], closes=day[1].opens), replace(day[0], opens=day[1].closes)]
    return day


def _is_all_day(shift: Shift) -> bool:
    return shift.opens == time(0) and shift.closes == MIDNIGHT


def _declared(pages: Sequence[Outline]) -> Iterator[Found[Hours]]:
    for node, url in structured.businesses(pages):
        said = structured.texts(node.get("openingHours"))
        for each in structured.listed(node.get("openingHoursSpecification")):
            # One with dates is for a holiday or a season.
            if isinstance(each, dict) and "validThrough" not in each:
                days = [x.rpartition("/")[2] for x in structured.texts(each.get("dayOfWeek"))]
                opens, closes = (structured.text(each.get(key)) for key in ("opens", "closes"))
                span = "-".join(re.sub(r"(?<=:\d\d):.*", "", x) for x in (opens, closes))
                said.append(f"{', '.join(days)} {span}")
        # Here a day is given twice for a break at lunch, so a later entry does not replace it.
        shifts = {shift for words in said for shift in _shifts(_pieces(words))}
        in_order = tuple(sorted(shifts, key=lambda each: (each.weekday, each.opens)))
        yield Found.at(in_order, " · ".join(said), url, is_markup=True)
