"""A street address, whole or in parts: "42 Maple Avenue", "it's unit 4", "Street, not Avenue"."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace

from rapidfuzz import fuzz, process

from ori.language.numbers import digitise
from ori.language.proper import capitalised, could_be_proper

STREET_TYPES = {
    spelling: spellings.split()[0].title()
    for spellings in """
        street st, avenue ave av, road rd, drive dr, boulevard blvd, crescent cres, court ct crt,
        lane ln, place pl, terrace terr, circle cir, parkway pkwy, highway hwy, square sq, trail,
        way, gardens gdns, grove, gate, quay, mews, heights, row, walk, path, close, line, sideroad,
        park, hill, ridge, loop, alley, plaza, esplanade
    """.split(",")  # noqa: SIM905
    for spelling in spellings.split()
}
_DIRECTIONS = {name[0].lower(): name for name in ("North", "South", "East", "West")}
_DIRECTIONS |= {name.lower(): name for name in _DIRECTIONS.values()}

# These are ordinary words too ("2 hours drive", "1 more way"), so they need more evidence.
_WEAK_TYPES = {"Way", "Place", "Line", "Close", "Walk", "Row", "Path", "Park", "Hill", "Gate"}
_NOT_STREETS = re.compile(
    r"^(?:[ap]\.?m\.?|o'clock|uh|um|er|mm|something|blah|mumble|static|inaudible|unintelligible|"
    r"on|in|at|and|or|is|it|it's|my|our|your|a|to|for|of|from|by|up|down|off|near|not|that|this|"
    r"i|no|minutes?|hours?|days?|weeks?|years?|times?|blocks?|doors?|houses?|whatever)$",
    re.I,
)
_REGIONS = re.compile(
    r"\b(?:ontario|alberta|manitoba|saskatchewan|british columbia|nova scotia|new brunswick|"
    r"canada|usa|(?-i:ON|BC|AB|QC|Ont))\b",
    re.I,
)

_UNIT = re.compile(
    r"(?:\b(?:unit|apartment|apt\.?|suite|flat)\s*(?:number\s+|no\.\s*|#\s*|is\s+|should\s+be\s+)*|#\s*)"
    r"(\d{1,5}\s?-?(?-i:[A-HJ-Z])\b|\d{1,5}[a-z]?\b|[a-z]\d{1,4}\b|(?-i:[A-HJ-Z])\b)",
    re.I,
)
_POSTAL_CODE = re.compile(r"\b([a-z]\d[a-z])[\s-]?(\d[a-z]\d)\b", re.I)
_NUMBER = re.compile(r"(?<![\w:.$-])(?:(\d{1,4})\s?-\s?(?=\d\d))?(\d{1,5}[a-z]?),?\s+", re.I)
# A recogniser's "46-Link Road".
_HYPHENED = re.compile(r"(?<=\d)-(?=[A-Z][a-z]{2})")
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
    r"^(?:(?:no|yes|yeah|oh|uh|um|sorry|actually|it's|that's|it is|in|i'm|we're|i said)\b\W*)*",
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
        parts = [door, self.unit and f"Unit {self.unit}", self.town, self.postal_code]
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
    heard = False
    rests = []
    for clause in _REPAIR.split(_HYPHENED.sub(" ", digitise(text))):
        clause = _Clause(clause, asked=asked, known=address, towns=towns)
        if parts := clause.read():
            address, heard = address.amended(parts), True
        rests.append(clause.rest)
    return AddressMention(address, " sorry, ".join(rests)) if heard else None


def find_town(text: str, towns: Sequence[str]) -> str:
    """The answer to "which city?", spelled as in `towns` when it is one of them."""
    return _leading_town(_LEAD_IN.sub("", _REJECTED.sub("", text)), towns)[0]


def match_town(town: str, towns: Sequence[str]) -> str:
    """The entry of `towns` that `town` names, allowing for a misheard letter, or ""."""
    for name in (town, re.sub(r"(?i)^(?:downtown|midtown|uptown|central|the)\s+", "", town)):
        match = process.extractOne(name, towns, scorer=fuzz.ratio, processor=str.casefold)
        if match and match[1] >= 85:
            return match[0]
    # Recognisers keep consonants better than vowels or spaces: "Interanto" is "in Toronto".
    sound = _consonants(town)
    alike = (each for each in towns if sound in (_consonants(each), _consonants(f"in {each}")))
    return next(alike, "") if len(sound) >= 4 else ""


def _consonants(name: str) -> str:
    return re.sub(r"(.)\1+", r"\1", re.sub(r"[aeiouyh\W]", "", name.casefold()))


def _leading_town(text: str, towns: Sequence[str]) -> tuple[str, str]:
    """The town that `text` opens with, and the words it was said in."""
    opening = re.match(r"(?:[^\W\d_][\w'-]*(?:(?<=\bSt)\.)?\s*){1,4}", text)
    words = opening[0].split() if opening else []
    proper = next((i for i, word in enumerate(words) if not could_be_proper(word)), len(words))
    for count in range(len(words), 0, -1):
        said = " ".join(words[:count])
        # "York Region" is not York, but "Toronto Ontario" and "Toronto please" are Toronto.
        goes_on = count < proper and words[count].istitle() and not _REGIONS.match(words[count])
        if (town := match_town(said, towns)) and not goes_on:
            return town, said
    said = _REGIONS.sub("", " ".join(words[:proper])).strip()
    ends = proper == len(words) or said.istitle()
    return (capitalised(said.split()), said) if said and ends and proper < 4 else ("", "")


class _Clause:
    """Takes the parts of an address out of one stretch of speech, leaving the rest."""

    def __init__(self, text: str, *, asked: bool, known: Address, towns: Sequence[str]) -> None:
        self.rest = text
        self.asked = asked
        self.known = known
        self.towns = towns

    def read(self) -> Address:
        rejected_number = self._drop_rejected()
        postal_code = " ".join(self._take(_POSTAL_CODE)).upper()
        unit = re.sub(r"\W", "", "".join(self._take(_UNIT))).upper()
        parts = self._door() or self._street_alone()
        number = parts.number or self._number_alone(sure=rejected_number)
        town = parts.town or self._town_alone()
        return Address(number.upper(), parts.street, unit or parts.unit, town, postal_code)

    def _take(self, pattern: re.Pattern[str]) -> tuple[str, ...]:
        matches = list(pattern.finditer(self.rest))
        self.rest = pattern.sub(",", self.rest)
        return matches[-1].groups() if matches else ()

    def _drop_rejected(self) -> bool:
        """Removes the "not 42" of "44, not 42". True if it was the house number."""
        known = set(re.findall(r"\w+", str(self.known).casefold()))
        rejected: set[str] = set()
        for match in _REJECTED.finditer(self.rest):
            words = set(re.findall(r"\w+", match[1].casefold())) - {"in", "on", "number"}
            if words and words <= known:
                self.rest = self.rest.replace(match[0], ",", 1)
                rejected |= words
        return self.known.number.casefold() in rejected

    def _door(self) -> Address:
        for match in reversed(list(_NUMBER.finditer(self.rest))):
            if re.fullmatch(r"\d+[ap]m?", match[2], re.I) and match[2][-1].islower():
                continue
            if found := self._street_at(match.start(), match.end(), numbered=True):
                return replace(found, number=match[2], unit=match[1] or "")
        return Address()

    def _street_alone(self) -> Address:
        if not (self.asked or self.known.street):
            return Address()
        cue = r"(?:^|[,.]\s*|\b(?:on|it's|is|said|that's|be)\s+)(?=\w)"
        for match in re.finditer(cue, self.rest, re.I):
            if found := self._street_at(match.end(), match.end(), numbered=False):
                return found
        return self._street_amended()

    def _street_amended(self) -> Address:
        """A correction of one word: "Street, not Avenue", "it's Queen West"."""
        only = r"(?:^|,\s*|\b(?:it's|said)\s+)(?:an?\s+)?(\w+)\s*(?=$|[,.!])"
        words = self.known.street.split()
        for match in re.finditer(only, self.rest, re.I) if words else ():
            said = match[1].lower()
            kind = [word for word in words[1:] if word in STREET_TYPES.values()]
            if said in STREET_TYPES and kind and STREET_TYPES[said] not in _WEAK_TYPES:
                words[words.index(kind[-1], 1)] = STREET_TYPES[said]
            elif len(said) > 1 and said in _DIRECTIONS:
                words = [*words[: -1 if words[-1] in _DIRECTIONS.values() else None], said.title()]
            elif could_be_proper(said) and fuzz.ratio(said, words[0].lower()) >= 70:
                words[0] = said.title()
            else:
                continue
            self.rest = self.rest.replace(match[0], ",", 1)
            return Address(street=" ".join(words))
        return Address()

    def _street_at(self, start: int, at: int, *, numbered: bool) -> Address:
        """The street, and any town after it, that begins at `at`. Takes all from `start`."""
        run = re.match(r"(?:[\w'-]+(?:(?<=\b[Ss]t)\.)?[ ]*){1,7}", self.rest[at:])
        tokens = list(re.finditer(r"[\w'-]+", run[0])) if run else []
        words = [token[0] for token in tokens]
        street = self._typed_street(words, numbered) or (numbered and self._plain_street(words))
        if not street:
            return Address()
        end = at + tokens[len(street.split()) - 1].end()
        gap = re.match(
            r"[\s,.]*(?:(?:here\s+|up\s+|out\s+|that's\s+|it's\s+)?in\s+)?", self.rest[end:]
        )
        after = end + (gap.end() if gap else 0)
        town, said = _leading_town(self.rest[after:], self.towns)
        new_sentence = gap is not None and gap[0].strip() == "." and not self.asked
        if not match_town(town, self.towns):
            listed = re.match(r"[\s,]*(?:in\s+)?", self.rest[after + len(said) :])
            wider = self.rest[after + len(said) + (listed.end() if listed else 0) :]
            # A district that is not listed may come before a city that is: "Moss Park, Toronto".
            if city := match_town(_leading_town(wider, self.towns)[0], self.towns):
                town = city
            elif new_sentence or not (self.asked or said.istitle()):
                town, said = "", ""
        self.rest = f"{self.rest[:start]},{self.rest[after + len(said) if said else end :]}"
        return Address(street=street, town=town)

    def _typed_street(self, words: list[str], numbered: bool) -> str:
        """A street that ends in a word such as Avenue, and perhaps a direction."""
        ends = [i for i in range(1, min(len(words), 5)) if words[i].lower() in STREET_TYPES]
        if not ends:
            return ""
        end = ends[0]
        # "Forest Hill Road" runs on past Hill; "Bay Street High Park" stops at Street.
        while STREET_TYPES[words[end].lower()] in _WEAK_TYPES and end != ends[-1]:
            end = ends[ends.index(end) + 1]
        end += end + 1 in ends
        name, kind = words[:end], STREET_TYPES[words[end].lower()]
        proper = all(could_be_proper(word) for word in name)
        written = all(word[0].isupper() or word[0].isdigit() for word in name)
        if any(_NOT_STREETS.match(word) or _is_mumbled(word) for word in name):
            return ""
        if name[-1].lower() == "the" and not words[end].istitle():
            return ""
        if not numbered and not (proper or (written and len(name) == 1 and words[end].istitle())):
            return ""
        if kind in _WEAK_TYPES and not (written or (self.asked and proper)):
            return ""
        return " ".join([capitalised(name), kind, *self._direction(words[end + 1 :])])

    def _plain_street(self, words: list[str]) -> str:
        """A street with no such word, as in "2300 Yonge": taken only where an address is due."""
        name: list[str] = []
        for i, word in enumerate(words[:3]):
            if name and match_town(_leading_town(" ".join(words[i:]), self.towns)[0], self.towns):
                break
            if not (could_be_proper(word) or (word, i) == ("The", 0)) or _NOT_STREETS.match(word):
                break
            name.append(word)
        street = capitalised(name) if name and name != ["The"] else ""
        if street.lower() in STREET_TYPES or match_town(street, self.towns):
            return ""
        repeated = self.known.street.startswith(f"{street} ")
        written = bool(name) and name[-1][0].isupper()
        placed = any(town.casefold() in self.rest.casefold() for town in self.towns)
        return street if repeated or (self.asked and (written or placed)) else ""

    def _direction(self, words: list[str]) -> list[str]:
        if not words or words[0].lower() not in _DIRECTIONS:
            return []
        # "West Hill" is a town, but "West in Toronto" is not Weston.
        town = match_town(" ".join(words[:2]), self.towns) if len(words) > 1 else ""
        starts_town = " " in town
        return [] if starts_town else [_DIRECTIONS[words[0].lower()]]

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
        for match in _LOCATED.finditer(self.rest):
            town, said = _leading_town(self.rest[match.end() :], self.towns)
            if match_town(town, self.towns) or said.istitle():
                self.rest = self.rest.replace(said, ",", 1)
                return town
        if self.asked or self.known.street:
            return match_town(find_town(self.rest.lstrip(" ,."), self.towns), self.towns)
        return ""


def _is_mumbled(word: str) -> bool:
    return bool(re.search(r"(?i)([a-z])\1\1|^[^aeiouy\d]{3,}$", word)) or word.endswith("-")
