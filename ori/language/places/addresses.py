"""A street address, whole or in parts: "42 Maple Avenue", "it's unit 4", "Street, not Avenue"."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from itertools import islice

from rapidfuzz import fuzz

from ori.language.numbers import SMALL, TENS, digitise
from ori.language.ordinary_words import could_be_proper
from ori.language.places.districts import match_town, served_town
from ori.language.places.postal import read_written
from ori.language.places.streets import (
    DIRECTIONS,
    STREET_TYPES,
    WEAK_TYPES,
    Street,
    could_be_a_name,
    read_street,
)
from ori.language.places.towns import is_a_person, region_and_zip, town_or_its_city

__all__ = ["STREET_TYPES", "Address", "AddressMention", "find_address", "find_town", "match_town"]

# Nobody says an address among more candidates than this, and it bounds the work on any text.
_MOST_TRIES = 12

_UNIT = re.compile(
    r"(?:\b(?:unit|apartment|apt\.?|appt\.?(?= ?#)|suite|ste\.?(?= ?#?\d)|flat)\s*"
    r"(?:number\s+|no\.\s*|#\s*|is\s+|should\s+be\s+){0,3}|(?<!highway )(?<!hwy )#\s*)"
    r"(\d{1,5} ?-?(?-i:[A-HJ-Z])\b|\d{1,5}[ -]?[b-hj-z]\b(?!')|\d{1,5}[a-z]?\b"
    r"|(?:ph|[a-z])-?\d{1,4}\b|\b(?-i:[A-HJ-Zb-hj-z])\b(?!'))",
    re.I,
)
_LEVELS = {
    spelling: spellings.split()[0].title()
    for spellings in "basement bsmt,upper upstairs,lower downstairs,rear back,front frnt".split(",")  # noqa: SIM905
    for spelling in spellings.split()
}
_NAMED_UNIT = re.compile(
    rf"\b(?:(?:it's\s+)?(?:in\s+)?(?:the|a)\s+)?({'|'.join(_LEVELS)})"
    r"\s+(?:apartment|apt|unit|suite|flat)\b",
    re.I,
)
_BARE_LEVEL = re.compile(r"[\s,]+(basement|bsmt|upper|lower|rear|frnt)(?=\s*(?:$|[,.]))", re.I)
_FLOOR = re.compile(
    r"(?:on\s+the\s+)?(\d{1,3}(?:st|nd|rd|th)|first|second|third|main|ground|top)\s+floor\b"
    r"(?!\s+(?:bath|wash|kitchen|toilet|sink|shower|is\b))",
    re.I,
)
_POSTAL_CODE = re.compile(
    r"\b(?:(?:and\s+)?(?:the\s+|my\s+)?post(?:al)?\s?code(?:\s+is|'s)?\s+)?"
    r"([a-z][ -]?\d[ -]?[a-z])[\s,-]{0,2}(\d[ -]?[a-z][ -]?\d)\b",
    re.I,
)
_ZIP_CODE = re.compile(r"\b(?:and\s+)?(?:the\s+|my\s+)?zip(?:\s?code)?(?:\s+is)?\s+(\d{5})\b", re.I)
_NUMBER = re.compile(
    r"(?<![\w:.$/-])(?:(?P<unit>\d{1,4}[a-z]?|(?-i:[A-Z]))\s?-\s?(?=\d\d))?"
    r"(?P<number>\d{1,6}(?:-?[a-z](?![\w.]))?)(?P<half> ?½|[ -]1/2| and (?:a|1) half)?,?\s+",
    re.I,
)
_DIGIT_BY_DIGIT = re.compile(
    r"(?<![\w:.$/-])\d(?:(?:, ?|[ .-]|\. )\d){1,5}(?=,? [^\W\d])(?! mile)", re.I
)
# A recogniser's "46-Link Road".
_HYPHENED = re.compile(r"(?<=\d)-(?=[A-Z][a-z]{2})")
# The Seven of "12 Seven Oaks Road, Three Rivers" is part of a name.
_NUMBER_WORD = "|".join(word.title() for word in SMALL | TENS)
_NUMBER_IN_A_NAME = re.compile(
    rf"((?:(?<=\d )|(?<=[a-z]th )|(?<=[a-z]st ))(?:{_NUMBER_WORD})(?= [A-Z])"
    rf"|(?<=, )(?:{_NUMBER_WORD})(?= [A-Z][a-z]+s\b(?:$|[,.])))"
)
_ADDRESS_FOLLOWS = re.compile(
    r"\b(?:(?:i'm|i\s+am|we're|we\s+are|live|located)\s+at|address(?:\s+is|'s|:))\s+$", re.I
)
_LANDMARK = re.compile(
    r"\b(?:past|near|beside|behind|opposite|next\s+(?:door\s+)?to|(?:across|down|doors?)\s+from|off)"
    r"\s+(?:of\s+|the\s+)?$",
    re.I,
)
_BEFORE_TOWN = re.compile(
    r"[\s,.]*(?:(?:(?:here|up|out|down|over|that's|it's|we're|i'm)\s+){0,2}in\s+)?", re.I
)
_NAMED_NUMBER = re.compile(
    r"\b(?:(?:house|street|building)\s+number|address)\s+(?:is\s+|should\s+be\s+|to\s+)?"
    r"(?:actually\s+)?(\d{1,5}[a-z]?)\b",
    re.I,
)
_BARE_NUMBER = re.compile(
    r"(?:^|[,.]\s*|\b(?:it's|it\s+is|that's|number|should\s+be|said|i'm\s+at|we're\s+at)\s+)"
    r"(?:actually\s+)?(\d{1,5}[a-z]?)\s*(?=$|[,!]|\.(?!\d))",
    re.I,
)
_REJECTED = re.compile(
    r"\b(?:not|instead\s+of|isn't)\s+(?!(?:sure|right|correct|quite)\b)"
    r"((?:(?!\b(?:it's|it\s+is|but|i\s+said)\b)[^,.;]){1,40})",
    re.I,
)
_REPAIR = re.compile(r"\b(?:sorry|i\s+mean|no,?\s+wait|wait,?\s+no|make\s+that)\b[\s,.]*", re.I)
_LEAD_IN = re.compile(
    r"^(?:(?:no|yes|yeah|yep|yup|oh|uh|um|well|ok|okay|sorry|actually|it's|that's|it is|in|i'm|"
    r"we're|i said|i live|we live|just|out|up|here)\b\W*)*",
    re.I,
)
_LOCATED = re.compile(
    r"\b(?:(?:i'm|i\s+am|we're|we\s+are|live|it's|it\s+is|that's|located|house\s+is|out|here|up)\s+in"
    r"|(?:city|town)\s+is|(?:come|go|travel|get)\s+(?:out\s+|up\s+|down\s+)?to|calling\s+from(?=\s+\w+[,.])"
    r"|you\s+(?:guys\s+)?(?:serve|service|cover|work\s+in))\s+(?:downtown\s+)?",
    re.I,
)


@dataclass(frozen=True)
class Address:
    number: str = ""
    street: str = ""
    unit: str = ""
    town: str = ""
    postal_code: str = ""

    def __bool__(self) -> bool:
        return any(astuple(self))

    def __str__(self) -> str:
        door = f"{self.number} {self.street}".strip()
        unit = f"{self.unit} Unit" if self.unit in _LEVELS.values() else f"Unit {self.unit}"
        unit = self.unit if self.unit.endswith("Floor") else self.unit and unit
        parts = [door, unit, self.town, self.postal_code]
        return ", ".join(filter(None, parts))

    def amended(self, by: "Address") -> "Address":
        if self.street.startswith(f"{by.street} "):
            by = replace(by, street=self.street)  # "44 Maple" is still Maple Avenue.
        elsewhere = self.street and by.street not in ("", self.street)
        kept = Address(town=self.town) if elsewhere and by.number not in ("", self.number) else self
        return replace(kept, **{part: value for part, value in vars(by).items() if value})


@dataclass(frozen=True)
class AddressMention:
    address: Address
    rest: str


def find_address(
    text: str, *, asked: bool = False, known: Address | None = None, towns: Sequence[str] = ()
) -> AddressMention | None:
    """`known` as amended by `text`, or None if `text` holds no part of an address."""
    address = known or Address()
    said_now = Address()
    rests = []
    for said in _REPAIR.split(_with_digits(text), maxsplit=_MOST_TRIES):
        clause = _Clause(said, asked=asked, known=address, towns=towns)
        if parts := clause.read():
            address, said_now = address.amended(parts), parts
        rests.append(clause.rest)
    rest = " sorry, ".join(rests)
    if asked and re.search(r"\w", rest) and (written := _as_written(text, said_now, towns)):
        return AddressMention((known or Address()).amended(written), "")
    return AddressMention(address, rest) if said_now else None


def find_town(text: str, towns: Sequence[str]) -> str:
    """The answer to "which city?", spelled as in `towns` when it is one of them."""
    answer = _LEAD_IN.sub("", _REJECTED.sub("", text[:400]).lstrip(" ,."))
    return town_or_its_city(answer, towns, due=True)[0]


def _as_written(text: str, partial: Address, towns: Sequence[str]) -> Address | None:
    """A second reading of an address with words left over, unless its town was a served one."""
    written = read_written(text)
    if written is None or served_town(partial.town, towns) or is_a_person(written.town, ""):
        return None
    town = match_town(written.town, towns) or written.town
    return Address(
        partial.number or written.number, written.street, partial.unit or written.unit, town
    )


def _with_digits(text: str) -> str:
    pieces = _NUMBER_IN_A_NAME.split(" ".join(text.replace("’", "'").split()))
    pieces[::2] = map(digitise, pieces[::2])
    return _HYPHENED.sub(" ", "".join(pieces))


class _Clause:
    """Takes the parts of an address out of one stretch of speech, leaving the rest."""

    def __init__(self, text: str, *, asked: bool, known: Address, towns: Sequence[str]) -> None:
        self.rest = text
        self.asked = asked
        self.known = known
        self.towns = towns

    def read(self) -> Address:
        rejected_number = self._drop_rejected()
        postal_code = " ".join(re.sub(r"\W", "", half) for half in self._take(_POSTAL_CODE))
        postal_code = postal_code.upper() or "".join(self._take(_ZIP_CODE))
        unit = re.sub(r"\W", "", "".join(self._take(_UNIT))).upper()
        parts = self._door() or self._street_alone()
        number = parts.number or self._number_alone(sure=rejected_number)
        town = parts.town or self._town_alone()
        unit = unit or parts.unit or self._named_unit(beside_a_door=bool(number))
        return Address(number.upper(), parts.street, unit, town, postal_code or parts.postal_code)

    def _take(self, pattern: re.Pattern[str]) -> tuple[str, ...]:
        matches = list(pattern.finditer(self.rest))
        self.rest = pattern.sub(",", self.rest)
        return matches[-1].groups() if matches else ()

    def _drop_rejected(self) -> bool:
        """Removes the "not 42" of "44, not 42". True if it was the house number."""
        known = set(re.findall(r"\w+", str(self.known).casefold()))
        rejected: set[str] = set()
        for match in islice(_REJECTED.finditer(self.rest), _MOST_TRIES):
            words = set(re.findall(r"\w+", match[1].casefold())) - {"in", "on", "number"}
            if words and words <= known:
                self.rest = self.rest.replace(match[0], ",", 1)
                rejected |= words
        return self.known.number.casefold() in rejected

    def _named_unit(self, *, beside_a_door: bool) -> str:
        match = _NAMED_UNIT.search(self.rest)
        # "The basement apartment is flooding" describes the job.
        stands_alone = match and not self.rest[match.end() :].strip(" ,.")
        if match and (beside_a_door or self.asked or (self.known.street and stands_alone)):
            return _LEVELS[self._take(_NAMED_UNIT)[0].lower()]
        return ""

    def _door(self) -> Address:
        """The last number with a street after it, unless that is only a landmark."""
        text = _DIGIT_BY_DIGIT.sub(self._joined_digits, self.rest)
        best: tuple[re.Match[str], Street] | None = None
        for match in list(_NUMBER.finditer(text))[-_MOST_TRIES:]:
            before = text[max(match.start() - 30, 0) : match.start()]
            inside_the_last = best and match.start() < best[0].end() + best[1].end
            if inside_the_last or (best and _LANDMARK.search(before)):
                continue
            due = self.asked or bool(_ADDRESS_FOLLOWS.search(before))
            street = self._street_after(match, due=due)
            if street and (street.typed or not best):
                best = match, street
        if best is None:
            return Address()
        match, street = best
        self.rest = text
        found = self._take_street(match.start(), match.end() + street.end, street.name)
        number = match["number"].replace("-", "") + (" 1/2" if match["half"] else "")
        return replace(found, number=number, unit=(match["unit"] or "").upper() or found.unit)

    def _joined_digits(self, match: re.Match[str]) -> str:
        """Joins "4, 2, 7 Maple" into 427. Two digits may be a time or a unit, and a house."""
        digits = re.sub(r"\D", "", match[0])
        return digits if len(digits) > 2 or (self.asked and "," in match[0]) else match[0]

    def _street_after(self, number: re.Match[str], *, due: bool) -> Street | None:
        if re.fullmatch(r"\d+[ap]", number["number"]):
            return None
        after = number.string[number.end() : number.end() + 200]
        street = read_street(after, self.towns, numbered=True, due=due)
        if street is None or street.typed or self.known.street.startswith(f"{street.name} "):
            return street
        # With no word such as Avenue, a street is taken only where an address is due.
        written = after.removeprefix("the ")[0].isupper()
        placed = self._town_at(after, street.end)[0]
        is_answer = self.asked and not after[street.end :].strip(" ,.") and " " not in street.name
        likely = written or placed or could_be_a_name(street.name)
        return street if due and (likely or (is_answer and not street.name.endswith("s"))) else None

    def _street_alone(self) -> Address:
        if not (self.asked or self.known.street):
            return Address()
        cue = r"(?:^|[,.]\s*|\b(?:on|it's|is|said|that's|be)\s+)(?=\w)"
        for match in islice(re.finditer(cue, self.rest, re.I), _MOST_TRIES):
            after = self.rest[match.end() :]
            if street := read_street(after, self.towns, numbered=False, due=self.asked):
                if served_town(street.name, self.towns):
                    return Address()  # High Park
                return self._take_street(match.end(), match.end() + street.end, street.name)
        return self._street_amended()

    def _street_amended(self) -> Address:
        """A correction of one word: "Street, not Avenue", "it's Queen West"."""
        only = r"(?:^|,\s*|\b(?:it's|said)\s+)(?:an?\s+)?(\w+)\s*(?=$|[,.!])"
        words = self.known.street.split()
        for match in islice(re.finditer(only, self.rest, re.I), _MOST_TRIES if words else 0):
            said = match[1].lower()
            kind = [word for word in words[1:] if word in STREET_TYPES.values()]
            if said in STREET_TYPES and kind and STREET_TYPES[said] not in WEAK_TYPES:
                words[words.index(kind[-1], 1)] = STREET_TYPES[said]
            elif len(said) > 1 and said in DIRECTIONS:
                words = words[: -1 if words[-1] in DIRECTIONS.values() else None]
                words.append(DIRECTIONS[said])
            elif could_be_proper(said) and fuzz.ratio(said, words[0].lower()) >= 70:
                words[0] = said.title()
            else:
                continue
            self.rest = self.rest.replace(match[0], ",", 1)
            return Address(street=" ".join(words))
        return Address()

    def _take_street(self, start: int, end: int, street: str) -> Address:
        """Takes all from `start`, through the street that stops at `end`, and its town."""
        unit = postal_code = ""
        next_word = len(self.rest) - len(self.rest[end:].lstrip(" ,"))
        if level := _NAMED_UNIT.match(self.rest, next_word) or _BARE_LEVEL.match(self.rest, end):
            unit, end = _LEVELS[level[1].lower()], level.end()
        elif floor := _FLOOR.match(self.rest, next_word):
            unit, end = f"{floor[1].capitalize()} Floor", floor.end()
        town, end = self._town_at(self.rest, end)
        if town:
            postal_code, length = region_and_zip(self.rest[end:])
            end += length
        self.rest = f"{self.rest[:start]},{self.rest[end:]}"
        return Address(street=street, unit=unit, town=town, postal_code=postal_code)

    def _town_at(self, text: str, at: int) -> tuple[str, int]:
        gap = _BEFORE_TOWN.match(text, at)
        start = gap.end() if gap else at
        between = text[at:start]
        town, length = town_or_its_city(
            text[start:], self.towns, due=self.asked and "in" in between
        )
        may_be_a_name = "in" not in between and not served_town(town, self.towns)
        if may_be_a_name and is_a_person(town, text[start + length :]):
            return "", at
        new_sentence = between.strip() == "." or (between == " " and text[at - 1] == ".")
        written = text[start : start + 1].isupper() and not new_sentence
        if town and (self.asked or written or served_town(town, self.towns)):
            return town, start + length
        return "", at

    def _number_alone(self, *, sure: bool) -> str:
        if named := self._take(_NAMED_NUMBER):
            return named[0]
        bare = _BARE_NUMBER.search(self.rest)
        if bare is None or not (self.asked or self.known.number):
            return ""
        could_be_an_hour = bare[1].isdigit() and int(bare[1]) <= 12
        if could_be_an_hour and not (sure or self.asked):
            return ""
        self.rest = self.rest.replace(bare[0], ",", 1)
        return bare[1]

    def _town_alone(self) -> str:
        for match in islice(_LOCATED.finditer(self.rest), _MOST_TRIES):
            town, length = town_or_its_city(self.rest[match.end() :], self.towns)
            said = self.rest[match.end() : match.end() + length]
            if town and (served_town(town, self.towns) or said.istitle()):
                self.rest = self.rest.replace(said, ",", 1)
                return town
        if not (self.asked or self.known.street):
            return ""
        town = find_town(self.rest, self.towns)
        return match_town(town, self.towns) or (town if served_town(town, self.towns) else "")
