"""The one way in for a file of any format."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from knowledge.reading.draft import MAX_HEADING, Draft, Paragraph
from knowledge.reading.facts import read_facts
from knowledge.reading.markup import read_html, read_markdown
from knowledge.reading.pdf import read_pdf
from knowledge.reading.plain import read_text
from knowledge.reading.records import read_csv, read_jsonl
from knowledge.reading.sheets import read_xlsx
from knowledge.reading.word import read_docx
from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.plaintext import Unreadable, tidy

MAX_FILE_MB = 50
MAX_FILE_BYTES = MAX_FILE_MB * 2**20
MAX_NAME = 500
MAX_READING_S = 900

READERS: dict[str, Callable[[str, bytes], Iterator[Draft | Unreadable]]] = {
    ".csv": read_csv,
    ".docx": read_docx,
    ".htm": read_html,
    ".html": read_html,
    ".jsonl": read_jsonl,
    ".markdown": read_markdown,
    ".md": read_markdown,
    ".pdf": read_pdf,
    ".tsv": read_csv,
    ".txt": read_text,
    ".xlsx": read_xlsx,
    ".yaml": read_facts,
    ".yml": read_facts,
}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def check_file(suffix: str, size: int) -> None:
    """Refuse what can be refused before a byte is read."""
    if suffix not in READERS:
        raise Unreadable(f"its type is not supported; Ori reads {', '.join(READERS)}")
    if size > MAX_FILE_BYTES:
        raise Unreadable(f"it is too large: the limit is {MAX_FILE_MB} MB")
    if not size:
        raise Unreadable("it is empty")


def read(name: str, data: bytes, suffix: str = "") -> list[Draft | Unreadable]:
    """A file's documents, and a reason for whatever in it could not be read."""
    suffix = suffix or suffix_of(name)
    try:
        check_file(suffix, len(data))
        found = confined(Allowance.for_file(data, most_s=MAX_READING_S), parse, name, data, suffix)
    except Unreadable as problem:
        return [problem]
    except ReaderFailed as kind:
        return [Unreadable(f"it is corrupt or not really {suffix[1:].upper()} ({kind})")]
    return found or [Unreadable("it has no rows")]


def parse(name: str, data: bytes, suffix: str) -> list[Draft | Unreadable]:
    return [
        finish(each) if isinstance(each, Draft) else each for each in READERS[suffix](name, data)
    ]


def finish(draft: Draft) -> Draft | Unreadable:
    """Hold a draft to what can be stored and safely linked to."""
    if not any(isinstance(block, Paragraph) for block in draft.blocks):
        return Unreadable("it has no text")
    if not 0 < len(draft.name.encode()) <= MAX_NAME:
        return Unreadable(f'the name "{draft.name[:40]}" is not 1 to {MAX_NAME} bytes long')
    stem = draft.name if draft.is_record else PurePosixPath(draft.name).stem
    title = tidy(draft.title) or re.sub(r"[-_]+", " ", stem)
    url = tidy(draft.url) if re.match(r"https?://", draft.url, re.I) else ""
    return replace(draft, title=title[:MAX_HEADING], url=url)
