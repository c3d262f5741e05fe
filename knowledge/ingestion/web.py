"""Polite fetching: robots.txt, crawl delays, and limits on size and time."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from urllib.parse import urljoin, urlsplit

import requests
from protego import Protego
from urllib3.exceptions import HTTPError

from knowledge.reading.formats import MAX_FILE_BYTES, MAX_FILE_MB, READERS, suffix_of
from ori.files.plaintext import Unreadable
from ori.net import outbound

USER_AGENT = "OriBot"
TIMEOUT_S = 15
DEADLINE_S = 120
MAX_REDIRECTS = 5
# As much as RFC 9309 asks a crawler to read.
MAX_ROBOTS_BYTES = 500 * 1024
MAX_CRAWL_DELAY_S = 60
SUFFIXES = {
    "application/pdf": ".pdf",
    "application/xhtml+xml": ".html",
    "text/csv": ".csv",
    "text/html": ".html",
    "text/markdown": ".md",
}


class Absent(Unreadable):
    """The page has gone, or is not Ori's to read. Unlike a fault, this removes its document."""


@dataclass(frozen=True)
class Page:
    url: str
    body: bytes
    suffix: str
    robots_tag: str


class Client:
    def __init__(self) -> None:
        self.session = outbound.session()
        self.session.headers["User-Agent"] = USER_AGENT
        # Redirects are followed below, where each is checked against robots.txt.
        self.session.get_redirect_target = lambda resp: None  # type: ignore[method-assign]
        self.rules: dict[str, Protego] = {}
        self.asked_at = 0.0

    def robots(self, url: str) -> Protego:
        address = urljoin(url, "/robots.txt")
        if address not in self.rules:
            try:
                body = self._get(address, is_robots=True).body[:MAX_ROBOTS_BYTES]
            except Absent:
                body = b""
            except Unreadable as problem:
                # RFC 9309: rules that exist but cannot be had forbid everything.
                raise Unreadable(f"its robots.txt could not be read: {problem}") from problem
            self.rules[address] = Protego.parse(body.decode("utf-8-sig", "replace"))
        return self.rules[address]

    def get(self, url: str, wanted: Callable[[str], bool] = lambda url: True) -> Page:
        """`wanted` is asked about the target of each redirect."""
        return self._get(url, wanted)

    def _get(
        self, url: str, wanted: Callable[[str], bool] = lambda url: True, *, is_robots: bool = False
    ) -> Page:
        try:
            for _ in range(MAX_REDIRECTS + 1):
                outbound.check_url(url)
                if not is_robots:
                    self._take_turn(url)
                with self.session.get(url, timeout=TIMEOUT_S, stream=True) as response:
                    if not response.is_redirect:
                        _check_status(response.status_code, is_robots=is_robots)
                        return _page(url, response)
                    url = urljoin(url, response.headers["Location"]).partition("#")[0]
                if not wanted(url):
                    raise Absent(f"it redirects to {url}, which is outside the site")
        except outbound.ForbiddenAddress as error:
            raise Unreadable(str(error)) from error
        except (requests.RequestException, HTTPError) as error:
            raise Unreadable(f"the server could not be reached ({type(error).__name__})") from error
        except Unreadable:
            raise
        except ValueError as error:
            raise Absent("it redirects to something that is not an address") from error
        raise Unreadable("it redirects too many times")

    def _take_turn(self, url: str) -> None:
        rules = self.robots(url)
        if not rules.can_fetch(url, USER_AGENT):
            raise Absent("robots.txt does not allow it to be read")
        delay = min(rules.crawl_delay(USER_AGENT) or 0, MAX_CRAWL_DELAY_S)
        time.sleep(max(0, self.asked_at + delay - time.monotonic()))
        self.asked_at = time.monotonic()


def _check_status(status: int, *, is_robots: bool) -> None:
    if status in {404, 410} or (is_robots and 400 <= status < 500 and status != 429):
        raise Absent(f"there is no such page (HTTP {status})")
    if status != 200:
        raise Unreadable(f"the server answered HTTP {status}")


def _page(url: str, response: requests.Response) -> Page:
    body = bytearray()
    deadline = time.monotonic() + DEADLINE_S
    while piece := response.raw.read1(2**16, decode_content=True):
        body += piece
        if len(body) > MAX_FILE_BYTES:
            raise Unreadable(f"it is too large: the limit is {MAX_FILE_MB} MB")
        if time.monotonic() > deadline:
            raise Unreadable(f"it took more than {DEADLINE_S} seconds to arrive")

    header = Message()
    header["Content-Type"] = response.headers.get("Content-Type", "text/html")
    kind, named = header.get_content_type(), suffix_of(urlsplit(url).path)
    suffix = SUFFIXES.get(kind) or (named if named in READERS else "")
    suffix = suffix or (".txt" if kind == "text/plain" else "")
    data = bytes(body)
    if suffix == ".html" and (charset := header.get_content_charset()):
        # The header's charset outranks the page's own, as a byte-order mark does.
        with suppress(LookupError, UnicodeError):
            data = data.decode(charset).removeprefix("\ufeff").encode("utf-8-sig")
    return Page(url, data, suffix, response.headers.get("X-Robots-Tag", ""))
