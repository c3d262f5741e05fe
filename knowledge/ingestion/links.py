"""Where a fetched page leads. Each function raises Unreadable for one that is built to swell."""

import re
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from lxml import etree

from knowledge.reading.formats import MAX_FILE_BYTES, MAX_FILE_MB, MAX_READING_S
from ori.confinement import Allowance, ReaderFailed, confined
from ori.plaintext import Unreadable

GZIP = b"\x1f\x8b"
SITEMAP = re.compile(rb"<(?:\w+:)?(?:urlset|sitemapindex)\b")

Found = TypeVar("Found")


def links_and_directives(body: bytes, url: str) -> tuple[list[str], str]:
    return _read(_links_and_directives, body, url)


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


def _links_and_directives(body: bytes, url: str) -> tuple[list[str], str]:
    html = BeautifulSoup(body, "lxml")
    base = html.select_one("base[href]")
    links = []
    for anchor in html.select("a[href]"):
        with suppress(ValueError):
            root = urljoin(url, str(base["href"])) if base else url
            links.append(urljoin(root, str(anchor["href"]).strip()))
    tags = html.select("meta[name=robots i][content]")
    return links, "".join(f",{tag['content']}" for tag in tags)


def _entries(body: bytes, url: str) -> list[str] | None:
    try:
        root = etree.fromstring(body.strip(), etree.XMLParser(resolve_entities=False), base_url=url)
    except etree.XMLSyntaxError:
        return None
    return [(entry.text or "").strip() for entry in root.iterfind("*/{*}loc")]
