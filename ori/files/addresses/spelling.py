"""Streets, towns and house numbers out of a file, written as Ori writes those that it hears."""

import re
from functools import lru_cache

from ori.language.ordinary_words import capitalised
from ori.language.places.districts import known_place
from ori.language.places.streets import DIRECTIONS, STREET_TYPES, read_street

LONGEST_NAME = 100


def _short_forms(table: str) -> dict[str, str]:
    return {short: each.split()[0] for each in table.split(",") for short in each.lower().split()}


# Those of Canada Post, the USPS and Toronto, which nobody says aloud.
_TYPES = STREET_TYPES | _short_forms(
    """Alley aly, Bend bnd, Bypass byp, Causeway cswy, Centre ctr, Circle crcl, Circuit circt crct,
    Common cmn, Concession conc, Cove cv, Crescent cr, Crossing xing, Esplanade espl, Garden gdn,
    Gate gt, Green grn, Grove grv, Heights hts, Hill hl, Landing lndg, Lawn lwn, Manor mnr,
    Park pk, Parkway pky, Passage psge, Pathway ptway, Plaza plz, Point pt, Private pvt,
    Promenade prom, Ridge rdg, Roadway rdwy, Sideroad sdrd, Street str, Terrace ter, Trace trce,
    Trail tr, View vw, Way wy, Woods wds"""
)
_FRENCH_TYPES = _short_forms(
    """Rue, Chemin ch, Boulevard boul, Rang, Montée montee, Côte cote, Impasse imp,
    Croissant crois, Terrasse tsse, Allée allee"""
)
_FRENCH_DIRECTIONS = _short_forms("Est e, Ouest o w, Nord n, Sud s")
_SMALL_WORDS = {"de", "des", "du", "la", "le", "les", "of", "the"}
_NO_PLACE = re.compile(r"unincorporated.*|not stated|unknown|none|other", re.I)
_AROUND_A_TOWN = re.compile(
    r"^(?:former|(?:city|town|village|township|municipality|borough) of|ville de) | \(.*\)$", re.I
)
_HOUSE = re.compile(r"0*([1-9]\d{0,5})(?:[.,]0+)?(?:[ -]?([A-Z])\b| ?(1/2|½))?", re.I)


@lru_cache(maxsize=50_000)
def street_name(name: str, kind: str = "", direction: str = "", *, french: bool = False) -> str:
    """The parts may be in columns of their own, in the name, or in both."""
    words, kinds, way = _keys(name), _keys(kind), "".join(_keys(direction))
    if not words or not re.search(r"\w", name):
        return ""
    kind = " ".join(kinds)
    if kind in _FRENCH_TYPES or (french and kind in ("av", "place")):
        words = words if _kind(words[0]) == _kind(kind) else [kind, *words]
    elif kind and _kind(kind) not in map(_kind, words[1:]):
        words += kinds
    is_french = words[0] in _FRENCH_TYPES or (french and words[0] in ("av", "avenue", "place"))
    ways = DIRECTIONS | _FRENCH_DIRECTIONS if is_french else DIRECTIONS
    if way and ways.get(way, way) not in (ways.get(words[0]), ways.get(words[-1])):
        words.append(way)

    written = [
        word if at and word in _SMALL_WORDS else capitalised([word])
        for at, word in enumerate(words)
    ]
    last = len(words) - 1
    # "Avenue E" is a whole name.
    if last and words[last] in ways and not (last == 1 and words[0] in ("avenue", "ave", "av")):
        written[last], last = ways[words[last]], last - 1
    if is_french:
        written[0] = _kind(words[0])
    elif last and words[last] in _TYPES:
        written[last] = _TYPES[words[last]]
    if last > 1 and words[0] in DIRECTIONS:
        written[0] = DIRECTIONS[words[0]]
    text = " ".join(written)
    # The dialogue's own reader has the last word, wherever it can read the whole name.
    heard = read_street(text, (), numbered=True, due=True)
    return (heard.name if heard and heard.end == len(text) else text)[:LONGEST_NAME]


def has_a_type(text: str) -> bool:
    return any(word in _TYPES or word in _FRENCH_TYPES for word in _keys(text))


def is_only_a_type(text: str) -> bool:
    """True of what follows the number in "104 Street NW" and "16 Mile Rd", which is no house."""
    words = _keys(text)
    is_typed = bool(words) and (words[0] in _TYPES or words[0] == "mile")
    return is_typed and all(word in DIRECTIONS or words[0] == "mile" for word in words[1:])


@lru_cache(maxsize=20_000)
def town_name(text: str) -> str:
    bare = _AROUND_A_TOWN.sub("", text).strip(" ,")
    if _NO_PLACE.fullmatch(bare) or not re.search(r"[^\W\d]", bare):
        return ""
    return known_place(bare) or capitalised(bare.lower().split())[:LONGEST_NAME]


@lru_cache(maxsize=20_000)
def house_numbers(text: str) -> tuple[str, ...]:
    """A building numbered "10-12" answers to both."""
    return tuple(
        digits + letter.upper() + (" 1/2" if half else "")
        for digits, letter, half in _HOUSE.findall(text[:40])
    )


def _keys(text: str) -> list[str]:
    """Its words in lower case, with "N.W." as one."""
    joined = re.sub(r"(?<=\b\w)\.(?=\w\b)", "", text[:200].lower().replace("’", "'"))
    return re.findall(r"[^\s.,]+", joined)


def _kind(word: str) -> str:
    return _FRENCH_TYPES.get(word) or _TYPES.get(word) or capitalised([word])
