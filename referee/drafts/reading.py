"""The one way in for a paper of any format."""

import logging
import re
from collections.abc import Callable
from pathlib import PurePosixPath

from knowledge.reading.draft import MAX_HEADING, Heading, Paragraph
from knowledge.reading.formats import suffix_of
from ori.files.confinement import Allowance, ReaderFailed, confined
from ori.files.plaintext import Unreadable, decode, tidy, unfenced
from referee.drafts.draft import (
    MAX_BYTES,
    MAX_MB,
    MAX_READING_S,
    NOTES,
    Draft,
    Manuscript,
    UnusableDraft,
    check_length,
)
from referee.drafts.latex import LOOKS_LIKE_LATEX, read_latex
from referee.drafts.markdown import LOOKS_LIKE_MARKDOWN, read_markdown
from referee.drafts.pdf import read_pdf
from referee.drafts.typed import read_typed
from referee.drafts.word import read_word

log = logging.getLogger(__name__)

UNTITLED = "Untitled draft"
# A footnote's mark, left behind the word or the punctuation that it hung on.
NOTE_MARK = re.compile(r"(?:(?<=[^\W\d]{3})|(?<=[.,;:?!”’\"]))[⁰¹²³⁴-⁹†‡]+")
# An embedded image, say. Runs like these would also make the patterns that read prose crawl.
NO_WORD = re.compile(r"(?<![!-~])[!-~]{500,}")
PADDING = re.compile(r"[ \t]{100,}")


def _read_any_text(text: str) -> Manuscript:
    if LOOKS_LIKE_LATEX.search(text):
        return read_latex(text)
    return read_markdown(text) if LOOKS_LIKE_MARKDOWN.search(text) else read_typed(text)


def _decoding(reader: Callable[[str], Manuscript]) -> Callable[[bytes], Manuscript]:
    def read(data: bytes) -> Manuscript:
        # No encoding spends more than four bytes on a character.
        check_length(characters=len(data) // 4)
        text = PADDING.sub(" ", NO_WORD.sub("", unfenced(decode(data))))
        check_length(characters=len(text))
        return reader(text)

    return read


READERS: dict[str, Callable[[bytes], Manuscript]] = {
    ".pdf": read_pdf,
    ".docx": read_word,
    ".md": _decoding(read_markdown),
    ".markdown": _decoding(read_markdown),
    ".tex": _decoding(read_latex),
    ".txt": _decoding(_read_any_text),
}
SUFFIXES = tuple(READERS)


def read_draft(data: bytes, name: str) -> Draft:
    suffix = suffix_of(name)
    try:
        _check_file(suffix, len(data))
        return confined(Allowance.for_file(data, most_s=MAX_READING_S), parse, data, name)
    except Unreadable as problem:
        raise UnusableDraft(f"This paper cannot be checked, because {problem}.") from problem
    except ReaderFailed as error:
        log.info("Could not parse a %s draft: %s", suffix, error)
        raise UnusableDraft(
            f"This paper cannot be checked, because it is corrupt or not really a {suffix} file; "
            "save it again, or paste its text."
        ) from error


def parse(data: bytes, name: str) -> Draft:
    return _draft(READERS[suffix_of(name)](data), re.sub(r"[-_]+", " ", PurePosixPath(name).stem))


def pasted_draft(text: str) -> Draft:
    return read_draft(text.encode(errors="ignore"), f"{UNTITLED}.txt")


def _check_file(suffix: str, size: int) -> None:
    if suffix not in READERS:
        raise Unreadable(f"its type is not supported; send one of {', '.join(SUFFIXES)}")
    if not size:
        raise Unreadable("it is empty")
    if size > MAX_BYTES:
        raise Unreadable(f"it is too large: the limit is {MAX_MB} MB")


def _draft(manuscript: Manuscript, file_title: str) -> Draft:
    blocks = list(manuscript.blocks)
    if manuscript.footnotes:
        blocks += [Heading(1, NOTES), *map(Paragraph, manuscript.footnotes)]
    lines = [
        f"# {line}" if isinstance(block, Heading) else line
        for block in blocks
        if (line := tidy(NOTE_MARK.sub("", NO_WORD.sub("", block.text))).lstrip("# "))
    ]
    if not any(re.search(r"[^\W\d_]", line) for line in lines if not line.startswith("# ")):
        raise Unreadable("it is empty: there is no text in it")
    text = "\n\n".join(lines)
    check_length(words=len(text.split()), characters=len(text))
    title = tidy(NOTE_MARK.sub("", manuscript.title)) or tidy(file_title) or UNTITLED
    return Draft(title[:MAX_HEADING], text, manuscript.note)
