"""The few pages of a site that are likeliest to tell of its hours, area, services and prices."""

import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote, urlsplit

from knowledge.ingestion.site import ASSET
from knowledge.ingestion.web import Page
from knowledge.reading.formats import suffix_of
from knowledge.website.meaning import Topic, odds
from knowledge.website.outline import Outline, outline_of
from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.plaintext import Unreadable

MOST_PAGES, MOST_LINKS = 12, 300
PATIENCE_S, MOST_READING_S = 60, 30
# What a first page of each kind is worth. Each further one is worth half as much.
WORTH = {"contact": 1, "services": 1, "area": 1, "questions": 1, "prices": 1, "service": 0.4}
WORTH_ASKING = 0.08

# Fetches an address, given a test of where it may be redirected to.
Get = Callable[[str, Callable[[str], bool]], Page]


def crawl(address: str, get: Get) -> list[tuple[Page, Outline]]:
    """Raises Unreadable if the first page cannot be read. Any other is passed over."""
    deadline = time.monotonic() + PATIENCE_S
    first = get(address, lambda url: True)
    if first.suffix not in (".html", ".htm"):
        raise Unreadable("it is not a web page")
    read = [(first, _outline(first))]

    def is_inside(url: str) -> bool:
        return _host(url) == _host(first.url)

    asked, taken = {_key(address), _key(first.url)}, Counter[str]()
    for _ in range(MOST_PAGES - 1):
        links = {
            link.partition("#")[0]: words
            for _, outline in reversed(read)
            for link, words in reversed(outline.links.items())
            if is_inside(link) and _key(link) not in asked and not ASSET.search(urlsplit(link).path)
        }
        worths = [
            (chance * WORTH[kind] / 2 ** taken[kind], kind, link)
            for link, words in list(links.items())[-MOST_LINKS:]
            for kind, chance in _kinds(link, words).items()
        ]
        worth, kind, link = max(worths, default=(0, "", ""))
        if worth < WORTH_ASKING or time.monotonic() > deadline:
            break
        asked.add(_key(link))
        with suppress(Unreadable):
            page = get(link, is_inside)
            if all(page.body != other.body for other, _ in read):
                read.append((page, _outline(page)))
                taken[kind] += 1
    return read


def _outline(page: Page) -> Outline:
    if page.suffix not in (".html", ".htm"):
        return Outline(page.url)
    try:
        allowance = Allowance.for_file(page.body, most_s=MOST_READING_S)
        return confined(allowance, outline_of, page.body, page.url)
    except ReaderFailed as kind:
        raise Unreadable(f"its page could not be understood ({kind})") from None


def _kinds(link: str, words: str) -> dict[str, float]:
    """By the link's words or by its address, whichever says more. A home page has everything."""
    path = unquote(urlsplit(link).path).strip("/")
    if not path:
        return {"contact": 1}
    named = re.sub(r"[\W_]+", " ", path.rpartition("/")[2].removesuffix(suffix_of(path)))
    readings = [odds(Topic.LABELS, text[:100]) for text in (words, named) if text]
    return {kind: max((each[kind] for each in readings), default=0) for kind in WORTH}


def _host(url: str) -> str:
    parts = urlsplit(url)
    return parts.netloc.lower().removeprefix("www.") if parts.scheme in ("http", "https") else ""


def _key(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.path.rstrip("/"), parts.query
