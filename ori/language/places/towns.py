"""The town in an answer or after a street, and where its name ends and other talk begins."""

import re
from collections.abc import Sequence

from ori.language.lexicon import is_frequent, is_given_name, is_ordinary, is_surname
from ori.language.numbers import SMALL
from ori.language.ordinary_words import PARTICLES, capitalised, could_be_proper, is_everyday
from ori.language.places.districts import known_place, match_town, served_town
from ori.language.words import MONTHS, vocabulary

MAX_WORDS = 4

_REGION_NAMES = """ontario|quebec|québec|alberta|manitoba|saskatchewan|british columbia|nova scotia|
    new brunswick|newfoundland|prince edward island|yukon|canada|usa|alabama|alaska|arizona|
    arkansas|california|colorado|connecticut|delaware|florida|georgia|hawaii|idaho|illinois|
    indiana|iowa|kansas|kentucky|louisiana|maine|maryland|massachusetts|michigan|minnesota|
    mississippi|missouri|montana|nebraska|nevada|new hampshire|new jersey|new mexico|new york|
    north carolina|north dakota|ohio|oklahoma|oregon|pennsylvania|rhode island|south carolina|
    south dakota|tennessee|texas|utah|vermont|west virginia|virginia|washington|wisconsin|wyoming"""
_REGION_CODES = """AB BC MB NB NL NS NT NU ON PE QC SK YT AK AL AR AZ CA CO CT DC DE FL GA HI IA
    ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ NM NV NY OH OK OR PA RI SC SD TN TX UT
    VA VT WA WI WV WY"""
_REGION = re.compile(
    r"(?:(?i:{}|ont|bc|qc|ny|nj|tx|dc)|{})\b(?!')".format(
        re.sub(r"\n *", "", _REGION_NAMES), "|".join(_REGION_CODES.split())
    )
)
_NOT_A_TOWN_ALONE = re.compile(
    r"(?i:ontario|alberta|manitoba|saskatchewan|british columbia|nova scotia|canada|usa|ont)"
    r"|[A-Z]{2}"
)
_AFTER_THE_TOWN = re.compile(
    rf"(?:[\s,]+{_REGION.pattern}){{0,2}}(?:[\s,]+(?P<zip>\d{{5}})(?:-\d{{4}})?(?=\s*(?:$|[,.])))?"
)
# Ordinary words that make a place of the word beside them: Twin Falls, Port Hope.
_OPENS = vocabulary(
    """port fort ft mount mt new lake st saint ste sainte north south east west grand san santa los
    las palm"""
)
_CLOSES = vocabulary(
    """bay beach bend bluff bluffs center centre city county creek falls ferry forks grove harbor
    harbour haven heights hill hills island junction lake lakes landing mills park point rapids
    region ridge river rock sound springs station town township valley village"""
)
_NOT_PLACES = frozenset(MONTHS) | vocabulary(
    """apartment bungalow buzz buzzer condo duplex laneway lockbox penthouse postal semi suite
    townhome townhouse triplex unit zip"""
)
_WORD = r"(?:(?i:st|ste|ft|mt)\.|[^\W\d_]+(?:['-][^\W\d_]+)*(?!\w))"
_RUN = re.compile(rf"{_WORD}(?: +{_WORD}){{0,{MAX_WORDS + 1}}}")
_PART_OF = re.compile(
    r"[\s,]*(?:(?:it's|that's|which\s+is|it\s+is|so)\s+)?(?:(?:a\s+)?part\s+of\s+|in\s+)?", re.I
)


def leading_town(text: str, towns: Sequence[str], *, due: bool = False) -> tuple[str, int]:
    """The town that `text` opens with, and where it ends. With `due`, nothing else was asked."""
    run = _RUN.match(text)
    tokens = list(re.finditer(r"\S+", run[0])) if run else []
    words = [token[0] for token in tokens]
    for count in range(min(len(words), MAX_WORDS), 0, -1):
        said = " ".join(words[:count])
        town = _known_town(said, towns)
        if town and _is_whole(words, count, town, towns):
            is_in_full = len(said) >= len(town.removeprefix("The "))
            as_written = said.istitle() and is_in_full and town not in towns
            return said if as_written else town, tokens[count - 1].end()
    count = _unlisted_length(words, towns, due)
    said = " ".join(words[:count])
    if not 0 < count <= MAX_WORDS or is_only_a_region(said):
        return "", 0
    return capitalised(words[:count]), tokens[count - 1].end()


def town_or_its_city(text: str, towns: Sequence[str], *, due: bool = False) -> tuple[str, int]:
    """The same, but a served city named after its district wins: "Moss Park, Toronto"."""
    town, end = leading_town(text, towns, due=due)
    if (link := _PART_OF.match(text, end)) and not (town and match_town(town, towns)):
        wider, length = leading_town(text[link.end() :], towns)
        if wider and (city := match_town(wider, towns)):
            return city, link.end() + length
    return town, end


def opens_with_a_known_town(words: Sequence[str], towns: Sequence[str], shortest: int = 1) -> bool:
    runs = (" ".join(words[:count]) for count in range(shortest, min(len(words), MAX_WORDS) + 1))
    return any((town := _known_town(run, towns)) and len(town.split()) >= shortest for run in runs)


def is_a_person(town: str, after: str) -> bool:
    """Whether what was read as a town is a full name: Dana Whitfield, but not Dana Point."""
    words = town.lower().replace(".", "").split()
    if len(words) != 2 or known_place(town) or region_and_zip(after)[1]:
        return False
    first, last = words
    if first in _OPENS | PARTICLES | {"glen", "belle"} or last in _CLOSES | {"arbor"}:
        return False
    if is_given_name(first):
        return is_surname(last) or not is_ordinary(last)
    return not is_ordinary(first) and is_surname(last) and not is_ordinary(last)


def is_region(text: str) -> bool:
    return bool(_REGION.match(text))


def is_only_a_region(name: str) -> bool:
    """True of Ontario, but not of New York or Washington, which are towns as well."""
    return bool(_NOT_A_TOWN_ALONE.fullmatch(name))


def cannot_open_a_town(word: str) -> bool:
    return word in ("haven", "bend", "point", "beach", "harbor")


def region_and_zip(text: str) -> tuple[str, int]:
    """The ZIP code in the ", TX 78701" that follows a town, and where all of that ends."""
    match = _AFTER_THE_TOWN.match(text)
    return (match["zip"] or "", match.end()) if match else ("", 0)


def _known_town(said: str, towns: Sequence[str]) -> str:
    # "The Beach" and "King" are places, but "beach" and "king" are more often words.
    is_a_word = said.islower() and " " not in said and is_frequent(said)
    place = "" if is_a_word else known_place(said)
    return match_town(said, towns) or place


def _is_whole(words: list[str], count: int, town: str, towns: Sequence[str]) -> bool:
    """Whether the name stops here. "York Region" is not York, but "Toronto please" is Toronto."""
    if count > 1 and is_everyday(words[count - 1]) and len(town.split()) < count:
        return False
    following = words[count:]
    if not following or is_region(" ".join(following)) or not could_be_proper(following[0]):
        return True
    if following[0].lower() in _CLOSES:
        return False
    return not following[0].istitle() or opens_with_a_known_town(following, towns)


def _unlisted_length(words: list[str], towns: Sequence[str], due: bool) -> int:
    written = bool(words) and words[0][0].isupper() and not words[0].isupper()
    count = 0
    for at, word in enumerate(words):
        joined = at and words[at - 1].lower().strip(".") in _OPENS
        following = words[at + 1] if at + 1 < len(words) else ""
        if at and not joined and word.lower() not in _CLOSES:
            rest = words[at:]
            ends_in_a_region = is_region(" ".join(rest)) and following.lower() not in _CLOSES
            if ends_in_a_region or served_town(word, towns):
                break
        if written and word in PARTICLES and following[:1].isupper() and word != "and":
            continue
        if not (_is_written_place(word, following) if written else is_place_word(word)):
            break
        count = at + 1
    is_likely = count and (due or count == 1) and not all(map(is_frequent, words[:count]))
    if written or is_likely or (due and count == len(words)):
        return count
    # In lower case only the words themselves can tell "twin falls" from "blue door".
    while count and _is_talk(words[:count]):
        count -= 1
    return count


def _is_written_place(word: str, following: str) -> bool:
    is_capitalised = word[0].isupper() or word[:2] == "d'"
    # "Old Town" and "Great Falls" open with an everyday word.
    leads_on = following.istitle() and could_be_proper(following) and not is_ordinary(following)
    named = following.istitle() and (following.lower() in _CLOSES or word.lower() in SMALL)
    is_adjective = word.lower() in ("old", "great", "good", "the") and leads_on
    return is_capitalised and (is_place_word(word) or named or is_adjective)


def is_place_word(word: str) -> bool:
    return could_be_proper(word) and len(word) > 1 and word.lower() not in _NOT_PLACES


def _is_talk(words: list[str]) -> bool:
    first, last = words[0].lower().strip("."), words[-1].lower()
    if len(words) == 2 and first in _OPENS and last not in ("side", "end", "entrance", "corner"):
        return False
    if len(words) > 1 and last in _CLOSES:
        return False
    return is_ordinary(last) or last in _OPENS
