"""A prospect's profile, number and evidence of consent, read from the business's own site."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import phonenumbers
from bs4 import BeautifulSoup

from knowledge.ingestion.web import Client, Page
from ori.files.plaintext import tidy
from ori.language.phone_numbers import as_e164
from ori.language.words import phrases, spaced
from outreach.campaigns.profile import Profile

MOST_PAGES = 5
LARGEST_PAGE_MB = 3
LONGEST_ABOUT = 2000
WORTH_READING = re.compile(r"contact|joindre|about|propos|terms|legal", re.I)
# A number there was published by someone else, or beside other businesses' numbers.
DIRECTORIES = re.compile(
    r"(?:^|\.)(?:facebook|instagram|linkedin|linktr|yelp|yellowpages|homestars|houzz|google|angi"
    r"|thumbtack|nextdoor|tripadvisor|bbb|kijiji|twitter|x)\.(?:com?\.)?[a-z]+$"
)
REFUSAL = phrases(
    r"""no (\w+ ){0,2}(solicit\w+|telemarket\w+|cold call\w*|spam(?! (ever|we))|vendors)
    no (sales|marketing|promotional|advertising|commercial) (calls?|texts?|messages?|offers?)
    unsolicited; not (\w+ ){0,7}(solicit\w+|(for|with) (marketing|sales|advertising))
    not (accept|want|wish|consent) (\w+ ){0,3}(marketing|sales|promotional|commercial)
    (do not|no) (text|texts|texting|sms); (pas de|aucune) (sollicitation|démarchage)
    non sollicit\w+"""
)
NOT_THEIRS = re.compile(
    r"\b(?:fax|télécopieur|(?:site|design|designed|built|powered) by)\b\D{0,40}$", re.I
)


class Unusable(Exception):
    """Why a site gives no prospect. It names no address, since it is kept."""


@dataclass(frozen=True)
class Listing:
    profile: Profile
    website: str
    number: str
    # Where the number stands, and the words around it.
    page: str
    excerpt: str


def read_site(url: str, region: str) -> Listing:
    pages = _pages(url)
    texts = {address: _visible_text(html) for address, html in pages.items()}
    if any(REFUSAL.search(spaced(text)) for text in texts.values()):
        raise Unusable("its site refuses unsolicited messages")
    found = [
        (rank, number, address, excerpt)
        for address, html in pages.items()
        for rank, number, excerpt in _numbers(html, texts[address], region)
    ]
    if not found:
        raise Unusable("its site shows no phone number")
    _, number, page, excerpt = min(found, key=lambda each: each[0])
    return Listing(_profile(list(pages.values())), next(iter(pages)), number, page, excerpt)


def _host(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def _is_own(url: str) -> bool:
    return not DIRECTORIES.search(_host(url))


def _pages(url: str) -> dict[str, BeautifulSoup]:
    client = Client()
    with client.session:
        try:
            if not _is_own(url):
                raise Unusable("it has only a page on someone else's site")
            home = client.get(url, _is_own)
            pages = {home.url.partition("?")[0]: _parsed(home)}
            links = _links(home.url, next(iter(pages.values())))
            for link in [each for each in links if each not in pages][: MOST_PAGES - 1]:
                # A page that cannot be read might be the one that refuses messages.
                page = client.get(link, lambda to: _host(to) == _host(home.url))
                if page.suffix == ".html":
                    pages[link] = _parsed(page)
        except ValueError as error:
            raise Unusable("its site could not be read in full, or bars robots") from error
    return pages


def _parsed(page: Page) -> BeautifulSoup:
    if len(page.body) > LARGEST_PAGE_MB * 2**20:
        raise Unusable(f"a page of its site is over {LARGEST_PAGE_MB} MB")
    return BeautifulSoup(page.body, "lxml")


def _links(home: str, html: BeautifulSoup) -> list[str]:
    found = []
    for anchor in html.select("a[href]"):
        with suppress(ValueError):
            link = urljoin(home, str(anchor["href"]).strip()).partition("#")[0]
            label = f"{urlsplit(link).path} {anchor.get_text()}"
            if _host(link) == _host(home) and WORTH_READING.search(label):
                found.append(link)
    return sorted(dict.fromkeys(found), key=lambda link: "contact" not in link.lower())


def _visible_text(html: BeautifulSoup) -> str:
    return tidy((html.body or html).get_text(" "))


def _numbers(html: BeautifulSoup, text: str, region: str) -> Iterator[tuple[int, str, str]]:
    """Numbers that a visitor can see, each with a rank (0 is best) and its surroundings."""
    linked = {
        scheme: unquote(" ; ".join(str(a["href"]) for a in html.select(f'a[href^="{scheme}:" i]')))
        for scheme in ("sms", "tel")
    }
    ranked = [
        [match.number for match in phonenumbers.PhoneNumberMatcher(links, region)]
        for links in linked.values()
    ]
    for match in phonenumbers.PhoneNumberMatcher(text, region):
        before = text[max(0, match.start - 80) : match.start]
        if not NOT_THEIRS.search(before) and not match.number.extension:
            rank = next((i for i, each in enumerate(ranked) if match.number in each), len(ranked))
            yield rank, as_e164(match.number), before + text[match.start : match.end + 80]


def _profile(pages: list[BeautifulSoup]) -> Profile:
    home = pages[0]
    data = next((each for html in pages for each in _described(html)), {})
    title = re.split(r" [|–—·-] ", home.title.get_text() if home.title else "")
    named = next((part for part in title if tidy(part).casefold() not in {"home", "welcome"}), "")
    paragraphs = [
        _field(data, "description"),
        _meta(home, "description"),
        # A testimonial is not the business speaking.
        *(p.get_text(" ") for html in pages for p in html.select("p:not(blockquote p, footer p)")),
    ]
    about = "\n".join(dict.fromkeys(tidy(each) for each in paragraphs if len(each.split()) > 3))
    rating = _field(data, "aggregateRating", "ratingValue")
    is_out_of_five = _field(data, "aggregateRating", "bestRating") in {"", "5", "5.0"}
    is_rated = is_out_of_five and re.fullmatch(r"[0-4](\.\d+)?|5(\.0+)?", rating)
    reviews = _field(data, "aggregateRating", "reviewCount")
    return Profile(
        business=tidy(_field(data, "name") or _meta(home, "og:site_name") or named)[:200],
        city=_field(data, "address", "addressLocality")[:100],
        about=about if len(about) <= LONGEST_ABOUT else about[:LONGEST_ABOUT].rpartition(".")[0],
        rating=Decimal(rating[:4]) if is_rated else None,
        reviews=int(reviews) if re.fullmatch(r"[0-9]{1,7}", reviews) else None,
    )


def _meta(html: BeautifulSoup, name: str) -> str:
    tag = html.select_one(f'meta[name="{name}" i][content], meta[property="{name}"][content]')
    return str(tag["content"]) if tag else ""


def _described(html: BeautifulSoup) -> Iterator[dict[str, Any]]:
    """The schema.org records that describe a business."""
    for script in html.select('script[type="application/ld+json"]'):
        with suppress(ValueError, RecursionError):
            data = json.loads(script.get_text())
            records = data.get("@graph", [data]) if isinstance(data, dict) else data
            for record in records if isinstance(records, list) else []:
                if isinstance(record, dict) and record.keys() & {"address", "telephone"}:
                    yield record


def _field(data: Any, *path: str) -> str:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return tidy(str(data)) if isinstance(data, str | int | float) else ""
