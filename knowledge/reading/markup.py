"""HTML pages, and Markdown by way of HTML."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from django.utils.text import slugify
from markdown_it import MarkdownIt

from knowledge.reading.draft import Block, Draft, Heading, Paragraph, split_title
from ori.plaintext import decode, tidy

HEADINGS = {f"h{level}": level for level in range(1, 7)}
# A <summary> or <dt> is how pages mark up the questions of an FAQ.
QUESTIONS = {"summary", "dt"}
BREAKS = {
    *("address", "article", "blockquote", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "header", "hr", "li", "main", "ol", "p", "pre"),
    *("section", "summary", "table", "td", "th", "tr", "ul"),
}
CHROME = (
    "script, style, noscript, template, svg, iframe, nav, aside, select, textarea, dialog, "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search]"
)
ENCYCLOPEDIA_TEXT = "#aueditable #preamble, #aueditable #main-text"
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w[\w -]*:.*?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
FRONT_MATTER_TITLE = re.compile(r"""^title:[ \t]*["']?(.*?)["']?[ \t]*$""", re.M | re.I)


def read_html(name: str, data: bytes) -> Iterator[Draft]:
    page = BeautifulSoup(data, "lxml")
    declared = _text(page.select_one("head title"))
    url = _canonical_url(page)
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
    page = BeautifulSoup(MarkdownIt("commonmark").enable("table").render(text), "lxml")
    for tag in page.select("script, style"):
        tag.extract()
    for tag in page.select(", ".join(HEADINGS)):
        tag["id"] = _anchor(tag) or slugify(_text(tag), allow_unicode=True)
    blocks = _blocks(page)
    # A lone "## Hours" is a section, not the document's title.
    title, blocks = split_title(blocks) if page.h1 else ("", blocks)
    yield Draft(name, title or declared, blocks)


def _text(tag: Tag | None) -> str:
    return tidy(tag.get_text()) if tag else ""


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
        is_question = tag.name in QUESTIONS and _text(tag).endswith("?")
        if tag.name in HEADINGS or is_question:
            self.end_paragraph()
            if text := _text(tag).rstrip(" ¶"):
                self.blocks.append(Heading(HEADINGS.get(tag.name, 7), text, _anchor(tag)))
        elif tag.name == "table" and not tag.select_one("table, h1, h2, h3, h4, p ~ p"):
            self.end_paragraph()
            rows = [[_text(cell) for cell in row.select("th, td")] for row in tag.select("tr")]
            has_header = tag.tr is not None and tag.tr.td is None
            self.blocks += table_rows([[_text(tag.caption)]], has_header=False)
            self.blocks += table_rows(rows, has_header=has_header)
        elif tag.name in BREAKS:
            self.end_paragraph()
            self.visit_children(tag)
            self.end_paragraph()
        elif tag.name == "br":
            self.words.append(" ")
        else:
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
        if text := tidy("".join(self.words)):
            self.blocks.append(Paragraph(text, links=tuple(self.links)))
        self.words, self.links = [], []


def table_rows(rows: list[list[str]], *, has_header: bool) -> list[Block]:
    """A paragraph for each row, with its column names, so that a figure keeps its meaning."""
    header, body = (rows[0], rows[1:]) if has_header and len(rows) > 1 else ([], rows)
    lines = []
    for row in body:
        labels = header if len(header) == len(row) else [""] * len(row)
        cells = zip(labels, row, strict=True)
        lines.append("; ".join(f"{key}: {cell}" if key else cell for key, cell in cells if cell))
    return [Paragraph(line) for line in lines if line]
