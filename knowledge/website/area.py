"""The towns and postal codes that a site lists as served, or says in a sentence that it serves."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from knowledge.reading.segments import segments
from knowledge.website import structured
from knowledge.website.findings import Found, Quote
from knowledge.website.meaning import Topic, is_label, odds
from knowledge.website.outline import Line, Outline
from ori.language.lexicon import is_ordinary
from ori.language.ordinary_words import capitalised, folded, is_everyday
from ori.language.places.districts import known_place
from ori.language.places.towns import MAX_WORDS, region_and_zip
from ori.language.words import WEEKDAYS

MOST_PLACES, MOST_QUOTES = 200, 4
SURE_OF_A_SENTENCE, SURE_OF_A_LABEL, COULD_BE_A_PLACE = 0.6, 0.85, 0.08

_CODE = r"(?:[A-Z]\d[A-Z]|[A-Z]{1,2}\d{1,2}[A-Z]?|\d{5})\b(?! \d[A-Z])"
_CODES = re.compile(r"([A-Z]{0,2})(\d+)\s*(?:[-–]|to)\s*\1(\d+)")
# Capitalised in a heading, these would otherwise run into the name after them.
_LEADS = (
    r"(?i:serving|servicing|serves?|cover(?:s|ing)?|in|including|across|throughout|and|the|of)\b"
)
_WORD = rf"(?!{_LEADS})(?:(?:S[Tt]|Ste|F[Tt]|M[Tt])\.|[A-ZÀ-Ý][^\W\d]*(?:['’-][^\W\d]+)*\b)"
_PLACE = re.compile(
    rf"\b(?:[A-Z]{{1,2}}\d{{1,2}}\s*(?:[-–]|to)\s*[A-Z]{{1,2}}\d{{1,2}}\b|{_CODE}"
    rf"|{_WORD}(?: (?:(?:on|upon|de|du|la|le) )?{_WORD})*)"
)
_BETWEEN = re.compile(r"\s*(?:[,;|·•/()&:]|\s[-–—]\s|\band\b)\s*", re.I)
_AROUND = re.compile(r"^(?:(?:greater|metro|city of) )+|['’]s\b.*|(?: (?:metro|areas?))+$", re.I)
# A caller gives a town, and Ori cannot tell which county that is in.
_TOO_WIDE = re.compile(r"\b(?:county|counties|regions?|surrounding|GTA)\b|shire$", re.I)


def area_of(pages: Sequence[Outline], name: str) -> Found[list[str]] | None:
    said = [each for page in pages for each in _in_sentences(page, name)]
    refused = {folded(x) for kind, each in said if kind == "refused" for x in each.value}
    found = [each for page in pages for each in _in_lists(page)]
    found += [each for kind, each in said if kind == "served"] + list(_declared(pages))
    places: dict[str, str] = {}
    quotes: list[Quote] = []
    for each in found:
        if new := {folded(x): x for x in each.value if folded(x) not in {*places, *refused}}:
            places |= new
            quotes += each.quotes
    kept = list(places.values())[:MOST_PLACES]
    return Found(kept, tuple(quotes[:MOST_QUOTES])) if kept else None


def _in_lists(page: Outline) -> Iterator[Found[list[str]]]:
    """Lines of nothing but places, under a heading or a menu's entry that announces them."""
    lists: dict[tuple[str, tuple[str, ...]], list[Line]] = defaultdict(list)
    heading = ""
    for line in page.lines:
        announced = next((x for x in line.above[-2:] if is_label(x, "area")), heading)
        if announced and not is_label(line.text, "area") and _listed(line.text):
            lists[announced, line.tags].append(line)
        else:
            heading = line.text if not line.link and is_label(line.text, "area") else ""
    for (announced, _), lines in lists.items():
        words = f"{announced.rstrip(':')}: {', '.join(line.text for line in lines)}"
        named = _without_the_trade([x for line in lines for x in _listed(line.text)])
        yield Found.at(_among(named), words, page.url)


def _without_the_trade(named: list[str]) -> list[str]:
    """The towns of "Gresham Plumbers, Sandy Plumbers, Troutdale Plumbers"."""
    words = [each.split() for each in named]
    shared = set.intersection(*map(set, words)) if len(words) > 2 else set()
    return [" ".join(x for x in each if x not in shared) for each in words]


def _listed(text: str) -> list[str]:
    """The names in it, if it is mostly names."""
    # A link to a town's own page is often "Plumber in Milton".
    text = re.sub(r"^(?:[\w&]+ ){1,4}in ", "", text, flags=re.I).rstrip(".!…")
    parts = list(filter(None, _BETWEEN.split(text)))
    named = [each for each in parts if _PLACE.fullmatch(each.removeprefix("The "))]
    return named if 2 * len(named) > len(parts) else []


def _is_place_like(name: str) -> bool:
    chances = odds(Topic.LABELS, name)
    is_unusual = not all(map(is_ordinary, name.split())) and chances["place"] >= COULD_BE_A_PLACE
    return bool(known_place(name) or re.match(_CODE, name)) or chances.best == "place" or is_unusual


def _in_sentences(page: Outline, name: str) -> Iterator[tuple[str, Found[list[str]]]]:
    for line in page.lines:
        for sentence in segments(line.text) if "blockquote" not in line.tags else ():
            unnamed = sentence.replace(name, "we") if name else sentence
            for clause in re.split(r"\bbut\b|;|(?=\bexcept\b|\bexcluding\b)", unnamed.strip()):
                # A sentence's first word is capitalised whatever it is.
                first, _, rest = clause.strip().partition(" ")
                if rest.endswith("?") or not (named := _PLACE.findall(rest)):
                    continue
                chances = odds(Topic.PLACES, f"{first} {_PLACE.sub('Town', rest)}")
                if (kind := chances.sure(SURE_OF_A_SENTENCE)) and kind != "other":
                    yield kind, Found.at(_among(named), sentence.strip(), page.url)


def _among(named: list[str]) -> list[str]:
    """In a list of towns "Eagle" is one too, though "Contact Us" is not."""
    if not named or re.search(r"(?i)\b(?:counties|regions)$", named[-1]):
        return []
    likely = list(filter(_is_place_like, named))
    if len(likely) >= max(2, len(named) / 2):
        unsure = {x for x in named if not odds(Topic.LABELS, x).sure(SURE_OF_A_LABEL)}
        likely = [each for each in named if each in likely or each in unsure]
    return [place for each in likely for place in _places(each)]


def _declared(pages: Sequence[Outline]) -> Iterator[Found[list[str]]]:
    for node, url in structured.nodes(pages):
        served = [
            each
            for each in structured.listed(node.get("areaServed"))
            if not (isinstance(each, dict) and structured.is_a(each, "Country", "State"))
        ]
        said = structured.texts(served)
        places = _among([place for each in said for place in _listed(each)])
        yield Found.at(places, ", ".join(said), url, is_markup=True)


def _places(written: str) -> list[str]:
    """None for a state or a county, and several for a run of postal codes."""
    if run := _CODES.fullmatch(written):
        return [f"{run[1]}{number}" for number in range(int(run[2]), int(run[3]) + 1)]
    if re.fullmatch(_CODE, written):
        return [written]
    name = re.sub(r"(?<=[a-z]) [A-Z]{2}$", "", _AROUND.sub("", written))
    words = name.split()
    is_a_region = region_and_zip(f" {name}")[1] > len(name) and not known_place(name)
    is_talk = all(is_everyday(x) or x.lower().rstrip("s") in WEEKDAYS for x in words)
    if is_a_region or is_talk or _TOO_WIDE.search(name) or len(name) < 3 or len(words) > MAX_WORDS:
        return []
    return [capitalised(words) if name.isupper() else name][: len(name) <= 100]
