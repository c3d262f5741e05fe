"""Where a fetched page leads. Each function raises Unreadable for one that is built to swell."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from lxml import etree

from knowledge.reading.formats import MAX_FILE_BYTES, MAX_FILE_MB, MAX_READING_S
from knowledge.reading.visibility import HIDES, STRIKES, rules_on_visibility
from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.plaintext import Unreadable

GZIP = b"\x1f\x8b"
SITEMAP = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b")

Found = TypeVar("Found")


class Leads(NamedTuple):
    links: list[str]
    style_sheets: list[str]
    directives: str


def leads_of(body: bytes, url: str) -> Leads:
    return Leads(*_read(_leads, body, url))


def rules_in(sheet: bytes, url: str) -> list[tuple[str, str]]:
    """Those of a style sheet that hide or strike anything."""
    return _read(_rules, sheet, url)


def sitemap_entries(body: bytes, url: str) -> list[str] | None:
    """None if it is not a sitemap."""
    if body.startswith(GZIP):
        try:
            body = zlib.decompressobj(31).decompress(body, MAX_FILE_BYTES + 1)
        except zlib.error:
            return None
        if len(body) > MAX_FILE_BYTES:
            raise Unreadable(f"it is too large: it unpacks to over {MAX_FILE_MB} MB")
    return _read(_entries, body, url) if SITEMAP.search(body[:2000]) else None


def _read(reader: Callable[[bytes, str], Found], body: bytes, url: str) -> Found:
    try:
        return confined(Allowance.for_file(body, most_s=MAX_READING_S), reader, body, url)
    except ReaderFailed as kind:
        raise Unreadable(f"its links could not be read ({kind})") from None


def _leads(body: bytes, url: str) -> tuple[list[str], list[str], str]:
    html = BeautifulSoup(body, "lxml")
    base = html.select_one("base[href]")

    def targets(selector: str) -> list[str]:
        found = []
        for tag in html.select(selector):
            with suppress(ValueError):
                root = urljoin(url, str(base["href"])) if base else url
                found.append(urljoin(root, str(tag["href"]).strip()))
        return found

    tags = html.select("meta[name=robots i][content]")
    sheets = targets("link[rel~=stylesheet i][href]:not([media=print], [rel~=alternate])")
    return targets("a[href]"), sheets, "".join(f",{tag['content']}" for tag in tags)


def _rules(sheet: bytes, url: str) -> list[tuple[str, str]]:
    rules = rules_on_visibility(sheet.decode("utf-8-sig", "replace"))
    return [rule for rule in rules if HIDES.search(rule[1]) or STRIKES.search(rule[1])]


def _entries(body: bytes, url: str) -> list[str] | None:
    try:
        root = etree.fromstring(body.strip(), etree.XMLParser(resolve_entities=False), base_url=url)
    except etree.XMLSyntaxError:
        return None
    return [(entry.text or "").strip() for entry in root.iterfind("*/{*}loc")]
