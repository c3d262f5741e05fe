"""The business's name, and the country and time zone of its phone number."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import unquote, urlsplit

import phonenumbers
from phonenumbers.timezone import time_zones_for_number

from knowledge.website import structured
from knowledge.website.findings import Found
from knowledge.website.meaning import is_label
from knowledge.website.outline import Outline
from ori.language.ordinary_words import capitalised, folded

LONGEST_NAME = 8  # words
# A name must be given by one good source, or by a title and something else.
ENOUGH = 2.0
COPYRIGHT = re.compile(
    r"(?:©|\(c\)|copyright)(?:[\s©,\d–-]|copyright|by\b)*(.+?)"
    r"(?:(?<!\b\w)(?<!\bSt)(?<!\bDr)\.(?:\s|$)|\s[|·•–—-]\s|,?\s*all rights|,?\s+\d{4}|$)",
    re.I,
)
LEGAL_FORM = re.compile(
    r"(?:[,\s]+(?:ltd|limited|llc|llp|inc|corp|pty|pllc|logo|home)\b\.?)+$", re.I
)
TITLE_PARTS = re.compile(r"\s+[-–—·•]\s+|\s*(?:\||::|:\s)\s*")
# Tried in turn for a number that has no country code, after the site's own country.
USUAL_REGIONS = ("US", "GB", "AU", "NZ", "IE")


def name_of(pages: Sequence[Outline]) -> Found[str] | None:
    """The one that most kinds of source agree on."""
    votes: dict[str, dict[str, float]] = defaultdict(dict)
    first: dict[str, Found[str]] = {}
    for source, weight, found in _names(pages):
        name = LEGAL_FORM.sub("", re.sub(r"(?i)^welcome to ", "", found.value)).strip(" ,!")
        key = re.sub(r"\W|\band\b|^the\b", "", folded(name))
        if key and len(name.split()) <= LONGEST_NAME and len(name) <= 100:
            votes[key][source] = weight
            is_shouted = name.isupper() and " " in name
            if key not in first or (first[key].quotes[0].words.isupper() and not is_shouted):
                first[key] = Found(capitalised(name.split()) if is_shouted else name, found.quotes)
    host = re.sub(r"\W", "", urlsplit(pages[0].url).netloc)
    scores = {key: sum(each.values()) + (key in host) for key, each in votes.items()}
    best = max(scores, key=scores.__getitem__, default="")
    return first[best] if best and scores[best] >= ENOUGH else None


def _names(pages: Sequence[Outline]) -> Iterator[tuple[str, float, Found[str]]]:
    for page in pages:
        for line in page.lines:
            if notice := COPYRIGHT.search(line.text):
                yield "copyright", 2, Found.at(notice[1], line.text, page.url)
    for index, page in enumerate(pages):
        for part in filter(None, TITLE_PARTS.split(page.title)):
            if not is_label(part, "contact", "services", "prices", "questions", "area"):
                weight: float = 0 if part.casefold() == "home" else 1
                yield f"title {min(index, 2)}", weight, Found.at(part, page.title, page.url)
    home = pages[0]
    for node, url in structured.businesses(pages):
        name = structured.text(node.get("name"))
        yield "data", 3, Found.at(TITLE_PARTS.split(name)[0], name, url, is_markup=True)
    for source, weight, name in [("site name", 2, home.site_name), ("logo", 1.5, home.logo)]:
        yield source, weight, Found.at(TITLE_PARTS.split(name)[0], name, home.url, is_markup=True)
    # The top of one page may be a slogan, but what tops several is the name.
    for index, page in enumerate(pages[:2]):
        for line in [each for each in page.lines[:3] if each.level]:
            yield f"banner {index}", 1, Found.at(line.text, line.text, page.url)


def region_and_zone(pages: Sequence[Outline]) -> tuple[Found[str] | None, Found[str] | None]:
    """A freephone or mobile number gives no zone, and Australia's area codes span several."""
    region = None
    for found in _numbers(pages):
        if code := phonenumbers.region_code_for_number(found.value):
            zones = time_zones_for_number(found.value)
            if len(zones) == 1 and not zones[0].startswith(("Etc/", "Australia/")):
                return Found(code, found.quotes), Found(zones[0], found.quotes)
            region = region or Found(code, found.quotes)
    return region, None


def _numbers(pages: Sequence[Outline]) -> Iterator[Found[phonenumbers.PhoneNumber]]:
    written = [
        *((line.text, line.url, False) for page in pages for line in page.lines),
        *(
            (unquote(x[4:]), page.url, True)
            for page in pages
            for x in page.links
            if x[:4] == "tel:"
        ),
        *(
            (structured.text(node.get("telephone")), url, True)
            for node, url in structured.businesses(pages)
        ),
    ]
    ending = (urlsplit(pages[0].url).hostname or "").rpartition(".")[2].upper()
    hinted = [ending.replace("UK", "GB"), pages[0].language.partition("-")[2].upper()]
    for region in dict.fromkeys([*(x for x in hinted if x in USUAL_REGIONS), *USUAL_REGIONS]):
        for text, url, is_markup in written:
            for match in phonenumbers.PhoneNumberMatcher(text, region):
                yield Found.at(match.number, match.raw_string, url, is_markup=is_markup)
