"""The street that a run of words opens with: "N. Main St.", "Highway 7", "rue Laurier Est"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ori.language.lexicon import is_ordinary
from ori.language.ordinary_words import PARTICLES, capitalised, could_be_proper, is_everyday
from ori.language.places.districts import match_town
from ori.language.places.towns import cannot_open_a_town, is_region, opens_with_a_known_town
from ori.language.words import vocabulary

STREET_TYPES = {
    spelling: spellings.split()[0].title()
    for spellings in """
        street st, avenue ave av, road rd, drive dr, boulevard blvd, crescent cres, court ct crt,
        lane ln, place pl, terrace terr, circle cir, parkway pkwy, highway hwy, square sq, way,
        trail trl, gardens gdns, grove, gate, quay, mews, heights, row, walk, path, close, line,
        sideroad, park, hill, ridge, loop, alley, plaza, esplanade, turnpike tpke, expressway expy,
        freeway fwy
    """.split(",")  # noqa: SIM905
    for spelling in spellings.split()
}
DIRECTIONS = {name[0].lower(): name for name in ("North", "South", "East", "West")}
DIRECTIONS |= {name.lower(): name for name in DIRECTIONS.values()}
DIRECTIONS |= {f"{a}{b}": f"{a}{b}".title() for a in ("north", "south") for b in ("east", "west")}
DIRECTIONS |= {quadrant.lower(): quadrant for quadrant in ("NE", "NW", "SE", "SW")}

# Too rare to offer a caller as what they might have said, but they do end a street.
_RARE_TYPES = vocabulary(
    """bay bend bypass causeway center centre circuit common commons concession cove crossing green
    landing link mall manor pass pike point promenade rise run trace view wynd"""
)
_TYPES = STREET_TYPES | {word: word.title() for word in _RARE_TYPES}
# These are ordinary words too ("2 hours drive", "1 more way"), so they need more evidence.
WEAK_TYPES = {"Way", "Place", "Line", "Close", "Walk", "Row", "Path", "Park", "Hill", "Gate"}
WEAK_TYPES |= {word.title() for word in _RARE_TYPES}
# A name does not run on past these, as "Forest Hill Road" does past Hill.
_FINAL_TYPES = {"Street", "Avenue", "Road", "Drive", "Boulevard"}
_BRANCHES = vocabulary("extension ext extended bypass business alternate")
_FRENCH_TYPES = {
    spelling: spellings.split()[0]
    for spellings in """rue, chemin ch, montée, rang, côte, impasse, croissant, promenade, place,
        boulevard boul blvd, avenue av ave""".split(",")  # noqa: SIM905
    for spelling in spellings.split()
}
_FRENCH_DIRECTIONS = DIRECTIONS | {"e": "Est", "o": "Ouest", "n": "Nord", "s": "Sud"}
_FRENCH_DIRECTIONS |= {word: word.title() for word in ("est", "ouest", "nord", "sud")}

_NOT_STREETS = re.compile(
    r"(?:[ap]\.?m\.?|o'clock|uh|um|er|mm|something|blah|mumble|static|inaudible|unintelligible|"
    r"on|in|at|and|or|is|it|it's|my|our|your|a|to|for|of|from|by|up|down|off|near|not|that|this|"
    r"i|no|minutes?|hours?|days?|weeks?|years?|times?|blocks?|doors?|houses?|whatever|but|"
    r"that's|there's|i'm|we're|we|you|just)$",
    re.I,
)
_NUMBERED_ROUTE = re.compile(
    r"(?:old )?(?:(?:us|state|county|regional|provincial|rural|range|township|farm|ranch) )*"
    r"(?:highway|hwy|route|rte|rt|interstate|concession|sideroad|road|rd|sr|cr|fm|rr|us|line) "
    r"(?:no |number )?\d{1,4}[a-z]?(?= |$)"
)
_SHORT = "|".join(["ste", "mt", "ft", "jr", "sr", "rev", "gen", "rte", "rt", "boul", "ch"])
_SHORT += "".join(f"|{word}" for word, full in STREET_TYPES.items() if word != full.lower())
# A full stop ends the run unless it belongs to an abbreviation or an initial.
_WORD = re.compile(
    rf" *((?:[a-z]\.){{2,3}}|(?:{_SHORT}|[ns][ew]|[a-z])\.|no\.(?= ?\d)"
    r"|(?:north|south) (?:ea|we)st\b|[\w&][\w'-]*)",
    re.I,
)
_TRAILING_DIRECTION = re.compile(
    r", *((?i:[ns]\.?[ew]|(?:north|south)(?:ea|we)st))\b\.?(?= *(?:$|,))"
)


class Street(NamedTuple):
    name: str
    end: int  # where in the text it stops
    typed: bool  # whether a word such as Avenue marks it as a street


def read_street(text: str, towns: Sequence[str], *, numbered: bool, due: bool) -> Street | None:
    """`numbered` if a house number came before `text`, and `due` if an address was expected."""
    return _Words(text[:200], towns, numbered=numbered, due=due).street()


class _Words:
    def __init__(self, text: str, towns: Sequence[str], *, numbered: bool, due: bool) -> None:
        self.text, self.towns, self.numbered, self.due = text, towns, numbered, due
        self.words: list[str] = []
        self.ends = [0]
        while len(self.words) < 10 and (word := _WORD.match(text, self.ends[-1])):
            self.words.append(word[1])
            self.ends.append(word.end())
        self.keys = [re.sub(r"[. ]", "", word.lower()) for word in self.words]

    def street(self) -> Street | None:
        if not self.words:
            return None
        typed = self._route() or self._typed() or self._type_first()
        parts = typed or (self._plain() if self.numbered else [])
        if not parts:
            return None
        parts = self._with_ending(parts)
        end = self.ends[len(parts)]
        if quadrant := _TRAILING_DIRECTION.match(self.text, end):
            parts, end = [*parts, DIRECTIONS[quadrant[1].lower().replace(".", "")]], quadrant.end()
        return Street(" ".join(parts), end, bool(typed))

    def _route(self) -> list[str]:
        """A road known by its number: "County Road 12", "North Highway 71"."""
        is_state = self._key(1) in ("highway", "hwy", "route") and is_region(self.words[0])
        start = int(self.keys[0] in DIRECTIONS or is_state)
        match = _NUMBERED_ROUTE.match(" ".join(self.keys[start:]))
        if not match or not (self.numbered or self.due):
            return []
        end = start + len(match[0].split())
        if self._key(end) in STREET_TYPES and self._key(end) != "park":
            return []
        codes = ("us", "sr", "cr", "fm", "rr")
        return [
            word.upper() if key in codes or key[0].isdigit() else self._written_out(key, word)
            for key, word in zip(self.keys[:end], self.words, strict=False)
        ]

    def _typed(self) -> list[str]:
        """A street that ends in a word such as Avenue."""
        end = self._type_index()
        if not end:
            return []
        name, kind = self.words[:end], _TYPES[self.keys[end]]
        proper = all(self._is_proper(at) for at in range(end))
        written = all(word[0].isupper() or word[0].isdigit() or word in PARTICLES for word in name)
        if not all(self._may_name(at) for at in range(end)):
            return []
        if self.keys[end - 1] == "the" and not (self.words[end].istitle() or kind == "Esplanade"):
            return []
        alone = written and end == 1 and self.words[end].istitle()
        if not (self.numbered or proper or alone):
            return []
        if self.keys[end] in _RARE_TYPES and not (self.numbered and (self.due or alone)):
            return []
        shouted = self.words[end].isupper()
        if kind in WEAK_TYPES and not ((written and not shouted) or (self.due and proper)):
            return []
        return [*self._name(end), kind]

    def _type_index(self) -> int:
        found = 0
        for at in range(1, min(len(self.words), 7)):
            kind = _TYPES.get(self.keys[at])
            if found and kind is None and not self._runs_on(found, at):
                break
            if kind is None or self._is_saint(at, found):
                continue
            if found and _TYPES[self.keys[found]] in _FINAL_TYPES:
                # "Old Avenue Road" runs on; "Bay Street Park City" does not.
                return at if at == found + 1 and kind in _FINAL_TYPES else found
            if not found or kind not in WEAK_TYPES or (at == found + 1 and self._ends_at(at + 1)):
                found = at
        return found

    def _runs_on(self, found: int, at: int) -> bool:
        is_final = _TYPES[self.keys[found]] in _FINAL_TYPES
        return not is_final and could_be_proper(self.words[at])

    def _is_saint(self, at: int, found: int) -> bool:
        """Whether this is the St of "West St. Clair Avenue" or the Dr of "N Dr King Road"."""
        if self.keys[at] not in ("st", "dr") or not self._is_proper(at + 1):
            return False
        later = any(STREET_TYPES.get(key) in _FINAL_TYPES for key in self.keys[at + 2 : at + 7])
        opens = self.keys[at - 1] in DIRECTIONS or self.keys[at - 1] in ("old", "mount", "rev")
        return bool(found and self._key(at + 1) not in DIRECTIONS and self.keys[at] == "st") or (
            later and opens
        )

    def _type_first(self) -> list[str]:
        """As in "rue de la Montagne", and in English "Avenue J" and "Avenue of the Americas"."""
        kind = _FRENCH_TYPES.get(self.keys[0])
        is_plain_english = kind in ("place", "rang") and not self._word(1)[:1].isupper()
        if not kind or is_plain_english or not (self.numbered or self.due):
            return []
        if kind == "avenue" and len(self._key(1)) == 1 and self._key(1).isalpha():
            return ["Avenue", self.keys[1].upper()]
        start = 1
        while self._key(start) in PARTICLES | {"saint", "sainte", "ste"} and start < 4:
            start += 1
        if not self._is_proper(start):
            return []
        end = start + 1
        while self._is_proper(end) and self.words[end][0].isupper() and not self._town_at(end):
            if self.keys[end] in _FRENCH_DIRECTIONS:
                break
            end += 1
        name = [
            word if word in PARTICLES - {"st"} else capitalised([word])
            for word in self.words[1:end]
        ]
        parts = [kind.capitalize() if self.words[0][0].isupper() else kind, *name]
        direction = _FRENCH_DIRECTIONS.get(self._key(end))
        return [*parts, direction] if direction else parts

    def _plain(self) -> list[str]:
        """A street with no such word, as in "2300 Yonge"."""
        start = int(self.keys[0] == "the" or self.keys[0] in DIRECTIONS)
        written = self._word(start)[:1].isupper()
        end = start
        while end < min(len(self.words), 5) and not (end > start and self._town_at(end)):
            word = self.words[end]
            if written and end > start and word in PARTICLES and self._word(end + 1).istitle():
                end += 1
                continue
            is_grid = self.keys[0] in DIRECTIONS and end == 1 and word[0].isdigit()
            if not ((self._is_proper(end) or is_grid) and self._may_name(end, is_grid)):
                break
            if end > start and (self.keys[end] in DIRECTIONS or written != word[0].isupper()):
                break
            end += 1
        if end == start:
            return []
        said = " ".join(self.words[:end])
        if said.lower() in STREET_TYPES or (end == 1 and match_town(said, self.towns)):
            return []
        return self._name(end)

    def _with_ending(self, parts: list[str]) -> list[str]:
        """Adds a direction, or a word such as Extension."""
        parts = list(parts)
        for _ in range(2):
            at = len(parts)
            if self._key(at) in _BRANCHES and self._ends_at(at + 1):
                parts.append(self.keys[at].title())
            elif self._is_direction(at) and parts[-1] not in DIRECTIONS.values():
                parts.append(DIRECTIONS[self.keys[at]])
        return parts

    def _is_direction(self, at: int) -> bool:
        if self._key(at) not in DIRECTIONS or self._key(at + 1) in ("of", "end", "side"):
            return False
        if cannot_open_a_town(self._key(at + 1)) and len(self.keys[at]) > 2:
            return False  # North Haven
        # "West Hill" is a town, but "West in Toronto" is not Weston.
        return not opens_with_a_known_town(self.words[at:], self.towns, shortest=2)

    def _name(self, end: int) -> list[str]:
        words = [re.sub(r"(?i)^(ste?)\.$", r"\1", word) for word in self.words[:end]]
        lettered = [word.replace(" ", "") for word in words]
        name = capitalised(lettered).split()
        # The N of "N Main Street" is North, and that of "N Street" is its name.
        if self.keys[0] in DIRECTIONS and (end > 1 or len(self.keys[0]) > 2):
            name[0] = DIRECTIONS[self.keys[0]]
        return name

    def _may_name(self, at: int, is_grid: bool = False) -> bool:
        word, following = self.words[at], self._word(at + 1)
        if word.isdigit():
            # "10230 104 Street" and "18 Mile Road", but not the 42 of "at 10 42 Maple Avenue".
            leads = self._key(at + 1) in STREET_TYPES and self._key(at + 2) not in STREET_TYPES
            return is_grid or (self.numbered and (leads or self._key(at + 1) == "mile"))
        if word in ("A", "I", "A.", "I.") or (at and word in ("of", "and", "on")):
            return following.istitle() and (len(word) < 2 or self.words[at - 1].istitle())
        if word == "a" and self._key(at + 1) in ("street", "st") and not at:
            return self.due and self.numbered
        return not (_NOT_STREETS.match(word) or _is_mumbled(word))

    def _is_proper(self, at: int) -> bool:
        word = self._word(at)
        return could_be_proper(word) or self._key(at) in DIRECTIONS or word[:-2].isdigit()

    def _ends_at(self, at: int) -> bool:
        word = self._word(at)
        return not word or is_everyday(word) or self._key(at) in DIRECTIONS or self._town_at(at)

    def _town_at(self, at: int) -> bool:
        return opens_with_a_known_town(self.words[at:], self.towns)

    def _word(self, at: int) -> str:
        return self.words[at] if at < len(self.words) else ""

    def _key(self, at: int) -> str:
        return self.keys[at] if at < len(self.keys) else ""

    @staticmethod
    def _written_out(key: str, word: str) -> str:
        route = "Route" if key in ("rt", "rte") else ""
        return DIRECTIONS.get(key) or STREET_TYPES.get(key) or route or word.capitalize()


def could_be_a_name(street: str) -> bool:
    """Whether an untyped street in lower case is more than talk: "glendale", not "blocked taps"."""
    words = [word for word in street.split() if word.lower() not in DIRECTIONS]
    return len(words) < len(street.split()) or not all(map(is_ordinary, words))


def _is_mumbled(word: str) -> bool:
    if word.isupper() and len(word) <= 4:  # JFK, MLK
        return False
    no_vowel = word.isalpha() and word.isascii() and word.lower() not in ("mlk", "jfk", *_TYPES)
    pattern = r"(?i)([a-z])\1\1|^[^aeiouy]{3,}$" if no_vowel else r"(?i)([a-z])\1\1"
    return bool(re.search(pattern, word)) or word.endswith("-")
