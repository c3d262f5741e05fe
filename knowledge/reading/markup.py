"""HTML pages, and Markdown by way of HTML."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from django.utils.text import slugify
from markdown_it import MarkdownIt

from knowledge.reading.draft import QUESTION_LEVEL, Block, Draft, Heading, Paragraph, split_title
from knowledge.reading.lists import split_at_prices
from knowledge.reading.money import AMOUNT
from knowledge.reading.tables import MAX_COLUMNS, Grid, table_blocks
from knowledge.reading.visibility import as_seen
from ori.files.plaintext import decode, tidy

HEADINGS = {f"h{level}": level for level in range(1, 7)}
# How pages mark up the questions of an FAQ, and the plus or arrow that they put beside one.
QUESTIONS = {"summary", "dt", "button"}
ICON = re.compile(r"(?<=\?)\W+$|^[+›▸▶►▼▾⌄]\s*|\s+[+−›▸▶►▼▾⌄¶]$|¶$")
BREAKS = {
    *("address", "article", "blockquote", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "th", "tr", "ul"),
}
CHROME = (
    "script, style, noscript, template, svg, iframe, nav, aside, select, textarea, dialog, "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search]"
)
EXTENSIONS = ["table", "strikethrough"]
ENCYCLOPEDIA_TEXT = "#aueditable #preamble, #aueditable #main-text"
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
FRONT_MATTER_TITLE = re.compile(r"""^title:[ \t]*["']?(.*?)["']?[ \t]*$""", re.M | re.I)


def read_html(name: str, data: bytes) -> Iterator[Draft]:
    page = BeautifulSoup(data, "lxml")
    declared = _text(page.select_one("head title"))
    url = _canonical_url(page)
    as_seen(page)
    for tag in page.select(CHROME):
        tag.extract()
    if page.select_one("#aueditable #main-text"):
        title = _text(page.select_one("#aueditable h1")) or declared
        yield Draft(name, title, _blocks(*page.select(ENCYCLOPEDIA_TEXT)), url)
        return

    note = ""
    if page.select_one("#aueditable"):
        note = "It is not laid out like an encyclopedia entry, so it was read as a plain page."
    articles = page.select("article")
    body = page.select_one("main, [role=main], #aueditable")
    if body is None and len(articles) == 1:
        body = articles[0]
    if body is None:
        body = page.body or page
        for tag in body.select("header, footer"):
            if not tag.find_parent(["article", "section"]):
                tag.extract()
    title, blocks = split_title(_blocks(body))
    yield Draft(name, title or declared, blocks, url, note)


def read_markdown(name: str, data: bytes) -> Iterator[Draft]:
    text, declared = decode(data), ""
    if front := FRONT_MATTER.match(text):
        text = text[front.end() :]
        declared = "".join(FRONT_MATTER_TITLE.findall(front[1])[:1])
    page = BeautifulSoup(MarkdownIt("commonmark").enable(EXTENSIONS).render(text), "lxml")
    as_seen(page)
    for tag in page.select("script, style"):
        tag.extract()
    for tag in page.select(", ".join(HEADINGS)):
        tag["id"] = _anchor(tag) or slugify(_text(tag), allow_unicode=True)
    blocks = _blocks(page)
    # A lone "## Hours" is a section, not the document's title.
    title, blocks = split_title(blocks) if page.h1 else ("", blocks)
    yield Draft(name, title or declared, blocks)


def _text(tag: Tag | None) -> str:
    return tidy("".join(_strings(tag))) if tag else ""


def _strings(tag: Tag) -> Iterator[str]:
    for child in tag.children:
        if isinstance(child, Tag):
            gap = " " * (child.name in BREAKS or child.name in HEADINGS or child.name == "br")
            yield from (gap or _gap_before(child), *_strings(child), gap)
        elif type(child) is NavigableString:
            yield child


def _gap_before(tag: Tag) -> str:
    """A style sheet sets an item's <span> apart from its price's, with no space between them."""
    before = tag.previous_sibling
    if before and re.search(r"[a-z)]{3}\|[A-Z][a-z]", f"{before.text[-3:]}|{tag.text[:2]}"):
        # Two words that meet at an element's edge are on two lines, the second as a remark.
        return ": " if tag.name in ("small", "span", "em") else " "
    if not isinstance(before, Tag) or tag.name != "span":
        return ""
    ends, begins = before.get_text()[-20:], tag.get_text()[:20]
    follows_a_price = begins[:1].isalpha() and ends[-1:].isdigit() and AMOUNT.search(ends)
    return " " if follows_a_price or (len(ends) > 2 and AMOUNT.search(begins)) else ""


def _grid(table: Tag) -> Grid:
    lines = table.select("tr")
    places: list[dict[int, str]] = [{} for _ in lines]
    marked = set()
    for index, line in enumerate(lines):
        cells, column = line.select("th, td"), 0
        for cell in cells:
            while column in places[index]:
                column += 1
            across = range(column, min(column + (_span(cell, "colspan") or 1), MAX_COLUMNS))
            for row in places[index : index + (_span(cell, "rowspan") or len(lines))]:
                row.update(dict.fromkeys(across, _text(cell)))
        if line.find_parent("thead") or all(_stands_out(cell) for cell in cells):
            marked.add(index)
    rows = [[row.get(c, "") for c in range(max(row, default=0) + 1)] for row in places]
    return Grid(rows, _text(table.caption), marked)


def _span(cell: Tag, name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,5})", str(cell.get(name, "")))
    return int(digits[1]) if digits else 1


def _stands_out(cell: Tag) -> bool:
    return cell.name == "th" or _text(cell) == _text(cell.select_one("b, strong"))


def _canonical_url(page: BeautifulSoup) -> str:
    link = page.select_one("link[rel=canonical][href]")
    return str(link["href"]) if link else ""


def _anchor(heading: Tag) -> str:
    for tag in [heading, *heading.select("a")]:
        if anchor := tag.get("id") or tag.get("name"):
            return tidy(str(anchor))
    return ""


def _blocks(*roots: Tag) -> list[Block]:
    walk = _Walk()
    for root in roots:
        walk.visit(root)
        walk.end_paragraph()
    return walk.blocks


class _Walk:
    """Flattens elements, however they nest, into headings and paragraphs."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.words: list[str] = []
        self.links: list[str] = []

    def visit(self, tag: Tag) -> None:
        text = ICON.sub("", _text(tag)) if tag.name in QUESTIONS or tag.name in HEADINGS else ""
        if tag.name in HEADINGS or text.endswith("?") or (text and tag.name == "summary"):
            self.end_paragraph()
            if text:
                level = HEADINGS.get(tag.name, QUESTION_LEVEL)
                self.blocks.append(Heading(level, text, _anchor(tag)))
        elif tag.name == "table" and not tag.select_one("table, h1, h2, h3, h4, p ~ p"):
            self.end_paragraph()
            self.blocks += table_blocks(_grid(tag))
        elif tag.name in BREAKS:
            self.end_paragraph()
            self.visit_children(tag)
            self.end_paragraph()
            if tag.name in ("details", "dl"):
                self.blocks.append(Heading(QUESTION_LEVEL, ""))
        elif tag.name == "br":
            self.words.append("\n")
        else:
            self.words.append(_gap_before(tag))
            if tag.name == "a" and tag.get("href"):
                self.links.append(tidy(str(tag["href"])))
            self.visit_children(tag)

    def visit_children(self, tag: Tag) -> None:
        for child in tag.children:
            if isinstance(child, Tag):
                self.visit(child)
            elif type(child) is NavigableString:  # Comments and doctypes are its subclasses.
                self.words.append(child)

    def end_paragraph(self) -> None:
        for part in split_at_prices("".join(self.words).splitlines(keepends=True)):
            if len(text := tidy(part)) > 1 or text.isalnum():  # A sign by itself is an icon.
                self.blocks.append(Paragraph(text, links=tuple(self.links)))
        self.words, self.links = [], []
