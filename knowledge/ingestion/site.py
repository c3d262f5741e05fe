"""A site's pages: those its sitemap lists, or those reached by links beneath a starting page."""

import hashlib
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatch
from urllib.parse import urlsplit

from knowledge.ingestion.files import Fetched
from knowledge.ingestion.links import leads_of, rules_in, sitemap_entries
from knowledge.ingestion.web import Absent, Client, Page
from knowledge.reading.formats import MAX_NAME, suffix_of
from knowledge.reading.visibility import LINKED
from ori.files.plaintext import Unreadable, tidy

ASSET = re.compile(
    r"\.(png|jpe?g|gif|svg|webp|avif|ico|css|js|json|woff2?|ttf|mp[34]|mov|wav|webm|zip|tar|tgz"
    r"|exe|dmg|iso|doc|xlsx?|pptx?|ics|rss)$",
    re.I,
)
MOST_SHEETS = 60
CLASS_OR_ID = re.compile(r"[.#]([\w-]+)")


class Site:
    def __init__(self, start: str, *, pattern: str, max_pages: int, known: Iterable[str]) -> None:
        self.start, self.pattern, self.max_pages = start, pattern or "*", max_pages
        self.known = list(known)
        self.passed_over: list[str] = []
        self.is_complete = True
        self.total = 1

        self.client = Client()
        self.queue: deque[str] = deque()
        self.met: set[str] = set()
        self.contents: set[bytes] = set()
        self.sheets: dict[str, list[tuple[str, str]]] = {}
        self.host, self.folder = "", "/"
        self.follows_links = True

    def __iter__(self) -> Iterator[Fetched]:
        with self.client.session:
            # If this fails, nothing is known about the site and nothing is removed.
            first = self.client.get(self.start)
            self._set_bounds(first)
            yield from self._visit(first)
            if self.follows_links and first.suffix == ".html":
                self._add(self.client.robots(first.url).sitemaps, anywhere=True)
            asked = 1
            while self.queue and asked < self.max_pages:
                asked += 1
                yield from self._fetch(self.queue.popleft())
        if self.queue:
            self.is_complete = False
            self.passed_over.append(f"{self.start}: stopped at the limit of {asked:,} pages")

    def _set_bounds(self, first: Page) -> None:
        parts = urlsplit(first.url)
        self.met |= {self.start, first.url}
        self.host = parts.netloc.lower()
        self.follows_links = sitemap_entries(first.body, first.url) is None
        if self.follows_links:
            path = parts.path.rpartition("/")[0] if suffix_of(parts.path) else parts.path
            self.folder = f"{path.rstrip('/')}/"

    def _fetch(self, url: str) -> Iterator[Fetched]:
        try:
            page = self.client.get(url, self._is_inside)
            if page.url == url or page.url not in self.met:
                self.met.add(page.url)
                yield from self._visit(page)
        except Absent as reason:
            self.passed_over.append(tidy(f"{url}: {reason}"))
        except Unreadable as problem:
            # It may have been the only way to other pages, so ask after those directly.
            self._add(self.known)
            yield Fetched(url, url, problem)

    def _visit(self, page: Page) -> Iterator[Fetched]:
        if (entries := sitemap_entries(page.body, page.url)) is not None:
            self._add(entries)
            self._add(filter(_is_named_like_a_sitemap, entries), anywhere=True)
            return
        directives, sheets = page.robots_tag, list[str]()
        if page.suffix == ".html":
            links, sheets, declared = leads_of(page.body, page.url)
            directives += declared
            if self.follows_links and not re.search(r"nofollow|\bnone\b", directives, re.I):
                self._add(links)
        digest = hashlib.sha256(page.body).digest()
        if re.search(r"noindex|\bnone\b", directives, re.I):
            self.passed_over.append(f"{page.url}: it asks not to be indexed")
        elif digest not in self.contents and fnmatch(page.url, self.pattern):
            self.contents.add(digest)
            body = page.body + self._linked_style(page, sheets)
            content = body if page.suffix else Unreadable("its type is not supported")
            yield Fetched(page.url, page.url, content, page.suffix, page.url)

    def _linked_style(self, page: Page, sheets: list[str]) -> bytes:
        """The site's own rules that may hide or strike something on this page."""
        own = [url for url in dict.fromkeys(sheets) if self._is_inside(url, anywhere=True)]
        for url in own:
            if url not in self.sheets and len(self.sheets) < MOST_SHEETS:
                self.sheets[url] = []
                with suppress(Unreadable):
                    sheet = self.client.get(url, lambda to: self._is_inside(to, anywhere=True))
                    self.sheets[url] = rules_in(sheet.body, url)
        names = set(re.findall(r"[\w-]+", page.body.decode("latin-1"))) if own else set()
        rules = "".join(
            f"{selector}{{{style}}}"
            for url in own
            for selector, style in self.sheets.get(url, ())
            if any(set(CLASS_OR_ID.findall(each)) <= names for each in selector.split(","))
        )
        style = f"<style {LINKED}>{rules.replace('<', ' ')}</style>" if rules else ""
        return style.encode("ascii", "replace")

    def _add(self, urls: Iterable[str], *, anywhere: bool = False) -> None:
        for link in urls:
            url = tidy(link).partition("#")[0]
            is_new = url not in self.met and len(url) <= MAX_NAME
            if is_new and self._is_inside(url, anywhere=anywhere) and not _is_an_asset(url):
                self.met.add(url)
                self.queue.append(url)
                self.total = min(self.total + 1, self.max_pages)

    def _is_inside(self, url: str, *, anywhere: bool = False) -> bool:
        try:
            parts = urlsplit(url)
        except ValueError:
            return False
        is_beneath = anywhere or f"{parts.path}/".startswith(self.folder)
        return (
            parts.scheme in {"http", "https"} and parts.netloc.lower() == self.host and is_beneath
        )


def _is_named_like_a_sitemap(url: str) -> bool:
    return url.partition("?")[0].endswith((".xml", ".xml.gz"))


def _is_an_asset(url: str) -> bool:
    return bool(ASSET.search(urlsplit(url).path))
