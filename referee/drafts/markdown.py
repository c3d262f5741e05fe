"""Markdown, with the footnotes, citations and maths that Pandoc adds to it."""

import re

from knowledge.reading import markup
from knowledge.reading.draft import Draft
from referee.drafts.draft import Manuscript, cited, year_of
from referee.drafts.latex import maths
from referee.drafts.lines import FINISHED, LABEL, Spelling

LOOKS_LIKE_MARKDOWN = re.compile(r"^#{1,6} \S|\[\^\w+\]|\*\*\w|\]\(http|\A---\n\w+:", re.M)
CODE = re.compile(r"^```.*?^```", re.M | re.S)
NOTE = re.compile(r"^\[\^[^\]\s]+\]:(.*(?:\n(?!\[\^|#).+|\n\n(?: {4}|\t).+)*)", re.M)
INLINE_NOTE = re.compile(r"\^\[((?:[^\[\]]|\[[^\[\]]*\])*)\]")
NOTE_MARK = re.compile(r"\[\^[^\]\s]+\]|<sup>\d+</sup>|[ \t]*\{#[\w:-]+\}")
CITATION = re.compile(r"\[[^\[\]@]{0,20}@[^\[\]]+\](?!\()")
KEY = re.compile(r"(?<![\w.])-?@(\w+(?:[:-]\w+)*)")
MATHS = re.compile(r"\$\$([^$]+)\$\$|\$(?=[^\s\d])([^$\n]+)(?<=\S)\$(?!\d)")


def read_markdown(text: str) -> Manuscript:
    text = Spelling(text).mend(CODE.sub("", text))
    text = MATHS.sub(lambda match: maths(match[1] or match[2]), text)
    text = CITATION.sub(lambda match: f"({KEY.sub(_in_brackets, match[0][1:-1])})", text)
    text = KEY.sub(lambda match: cited(match[1], in_text=True), text)
    notes = NOTE.findall(text) + INLINE_NOTE.findall(text)
    text = NOTE_MARK.sub("", INLINE_NOTE.sub("", NOTE.sub("", text)))
    body = _rendered(_keeping_labels(text))
    footnotes = _rendered("\n\n".join(" ".join(note.split()) for note in notes))
    return Manuscript(body.title, body.blocks, [each.text for each in footnotes.blocks])


def _in_brackets(key: re.Match[str]) -> str:
    """A minus sign asks for the year alone."""
    year = year_of(key[1]) if key[0].startswith("-") else ""
    return year or cited(key[1], in_text=False)


def _rendered(text: str) -> Draft:
    return next(markup.read_markdown("", f"{text}\n".encode()))


def _keeping_labels(text: str) -> str:
    """Numbered lines as paragraphs of their own: rendered as a list they would lose the numbers."""
    lines: list[str] = []
    in_list = False
    for line in text.split("\n"):
        item = re.sub(r"^[>\s]*(?:[-*] )?\**([^*\s]+)\**", r"\1", line, count=1)
        may_open = in_list or not lines or not lines[-1].strip() or FINISHED.search(lines[-1])
        if LABEL.match(item) and may_open:
            lines += ["", re.sub(r"^(\d+)([.)])", r"\1\\\2", item)]
            in_list = True
        else:
            lines.append(line)
            in_list = in_list and bool(line.strip())
    return "\n".join(lines)
