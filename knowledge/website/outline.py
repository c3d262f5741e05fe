"""A page as lines of text, with the menus and footer that a collection's reader leaves out."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from knowledge.reading.markup import BREAKS, HEADINGS, QUESTIONS
from knowledge.reading.visibility import as_seen
from ori.files.plaintext import tidy

MOST_LINES, LONGEST_LINE = 1500, 1500
# The level of a heading that is only bold, or is styled as a title.
MINOR = 7
UNSEEN = "script, style, noscript, template, svg, iframe, select, textarea, dialog, label"
MENUS = "nav, [role=navigation]"
BLOCKS = {*BREAKS, *HEADINGS, "aside", "body", "button", "center", "form", "nav"}
SECTIONS = {"article", "aside", "details", "footer", "header", "main", "nav", "section"}
FOOTERS = {"footer", "site-footer", "main-footer", "contentinfo"}
TITLE_CLASS = re.compile(r"title|heading|question", re.I)
# Bullets, ticks, arrows and emoji at either end.
ORNAMENT = re.compile(r"^[^\w$£€₹(\"“©]+|(?<=\?)\W+$|[\s+−›»>→▸▶►▼▾⌄|]+(?<!\d\+)$")


@dataclass(frozen=True)
class Line:
    text: str
    url: str
    # 0 unless it is a heading.
    level: int
    # The headings that it is under, or in a menu the entries.
    above: tuple[str, ...]
    link: str
    # The elements around it, outermost first: by their numbers, and by their kinds.
    path: tuple[int, ...]
    tags: tuple[str, ...]

    @property
    def is_chrome(self) -> bool:
        return "nav" in self.tags or "footer" in self.tags


@dataclass
class Outline:
    url: str
    title: str = ""
    site_name: str = ""
    logo: str = ""
    language: str = ""
    lines: list[Line] = field(default_factory=list)
    # Each address that it links to, and the link's words.
    links: dict[str, str] = field(default_factory=dict)
    # Its schema.org JSON-LD.
    data: list[Any] = field(default_factory=list)


def outline_of(body: bytes, url: str) -> Outline:
    page = BeautifulSoup(body, "lxml")
    outline = Outline(
        url,
        title=_words(page.select_one("head title")),
        site_name=_attribute(page, "meta[property='og:site_name']", "content"),
        logo=_attribute(page, "[class*=logo i] img[alt], img[class*=logo i], header img", "alt"),
        language=_attribute(page, "html", "lang"),
    )
    for script in page.select("script[type='application/ld+json' i]"):
        with suppress(ValueError):
            outline.data.append(json.loads(script.get_text(), strict=False))
    walk = _Walk(url, _joined(url, _attribute(page, "base[href]", "href")))
    for anchor in page.select("a[href]")[:MOST_LINES]:
        link = _joined(walk.base, str(anchor["href"]))
        outline.links[link] = outline.links.get(link) or _words(anchor)
    # Menus are read before what is hidden is dropped, since they open on a hover.
    menus = [each.extract() for each in page.select(MENUS) if each.select_one("a")]
    as_seen(page)
    for root in [page.body or page, *menus]:
        for tag in root.select(UNSEEN):
            # An accordion can be made of a label and a tick box.
            if tag.name != "label" or "?" not in tag.get_text():
                tag.extract()
        walk.block(root, "body" if root is (page.body or page) else "nav")
    outline.lines = walk.lines[:MOST_LINES]
    return outline


def _words(tag: Tag | None) -> str:
    return tidy(tag.get_text(" "))[:LONGEST_LINE] if tag else ""


def _attribute(page: BeautifulSoup, selector: str, name: str) -> str:
    tag = page.select_one(selector)
    return tidy(str(tag.get(name, "")))[:LONGEST_LINE] if tag else ""


def _joined(base: str, href: str) -> str:
    with suppress(ValueError):
        return urljoin(base, tidy(href))
    return ""


def _kind(tag: Tag) -> str:
    """A <nav> that is still in the page has no links, and is an accordion's panel."""
    names = {tag.get("id"), tag.get("role"), *tag.get_attribute_list("class")}
    return "footer" if names & FOOTERS else "div" if tag.name == "nav" else tag.name


def _holds_apart(tag: Tag) -> bool:
    """Whether its children are set apart by a style sheet, with no words of its own between."""
    if any(type(each) is NavigableString and re.search(r"\w", each) for each in tag.children):
        return False
    return tag.name in ("div", "li", "nav", "a") or all(
        each.name == "a" for each in tag.find_all(recursive=False)
    )


class _Walk:
    def __init__(self, url: str, base: str) -> None:
        self.url, self.base = url, base
        self.lines: list[Line] = []
        self.numbers = count()
        self.open: list[tuple[int, str, Tag]] = []
        self.trail: list[tuple[int, str]] = []
        self.pieces: list[NavigableString] = []
        self.text = ""

    def block(self, tag: Tag, kind: str) -> None:
        self.end_line()
        trail = list(self.trail)
        is_nested = kind in ("ul", "ol") and any(name == "li" for _, name, _ in self.open[-3:])
        if kind in ("footer", "nav"):
            self.trail = []
        elif is_nested and self.lines:
            self.trail.append((MINOR + 1, self.lines[-1].text))
        self.open.append((next(self.numbers), kind, tag))
        self.children(tag)
        self.end_line()
        self.open.pop()
        # A page's own title is often in a banner of its own, and still heads what follows.
        if is_nested or (kind in SECTIONS and not (self.trail and self.trail[-1][0] == 1)):
            self.trail = trail

    def children(self, tag: Tag) -> None:
        in_heading = any(kind in HEADINGS or kind in QUESTIONS for _, kind, _ in self.open)
        is_apart = _holds_apart(tag) and (tag.name in BLOCKS or tag is self.open[-1][2])
        for child in tag.children:
            if type(child) is NavigableString:
                self.text += child
                self.pieces += [child] if re.search(r"\w", child) else []
            elif not isinstance(child, Tag):
                continue
            elif in_heading and child.name not in HEADINGS:
                self.text += " " * (child.name in BLOCKS or child.name == "br")
                self.children(child)
            elif child.name == "br":
                self.end_line()
            elif child.name in BLOCKS or is_apart:
                self.block(child, _kind(child))
            else:
                self.children(child)

    def end_line(self) -> None:
        text, pieces = ORNAMENT.sub("", tidy(self.text)[:LONGEST_LINE]), self.pieces
        self.text, self.pieces = "", []
        if not (text and pieces):
            return
        level = self.level_of(text, pieces)
        if level:
            self.trail = [each for each in self.trail if each[0] < level]
        anchors = [each.find_parent("a", href=True) for each in pieces]
        link = _joined(self.base, str(anchors[0]["href"])) if anchors[0] and all(anchors) else ""
        path, tags, _ = zip(*self.open, strict=True)
        above = tuple(words for _, words in self.trail)
        self.lines.append(Line(text, self.url, level, above, link, path, tags))
        if level:
            self.trail.append((level, text))

    def level_of(self, text: str, pieces: list[NavigableString]) -> int:
        for _, kind, _ in self.open:
            if kind in HEADINGS:
                return HEADINGS[kind]
        if len(text.split()) > 20 or text.endswith("."):
            return 0
        is_styled = any(
            kind in ("summary", "dt") or TITLE_CLASS.search(str(tag.get("class", "")))
            for _, kind, tag in self.open[-2:]
        )
        is_bold = all(each.find_parent(["b", "strong"]) for each in pieces)
        return MINOR if is_styled or is_bold or text.endswith(":") else 0
