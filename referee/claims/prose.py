"""The sentences of a paper that are its author's prose, and where each one lies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from knowledge.answering.sentences import LINE, Sentence, sentences
from referee.drafts.lines import LABEL

HEADING = re.compile(r"#{1,6} +(.*)")
BACK_MATTER = re.compile(
    r"(?:[\dIVX]+\.? )?(?:references(?: cited)?|(?:select(?:ed)? )?bibliography|"
    r"(?:works|literature) cited|sources|(?:further|suggested) readings?|acknowledge?ments?|"
    r"funding|(?:table of )?contents|(?:conflicts? of|competing) interests?)[.:]?",
    re.I,
)
NOTES = re.compile(r"(?:end|foot)?notes", re.I)
# "Hume, D. (1739). A Treatise..." or "[3] D. Hume, ...", wherever it stands.
REFERENCE = re.compile(
    r"(?:\[\d+\] [A-Z]|———|[A-Z][\w'’-]+, (?:[A-Z]\. ?|[A-Z]\w+[ .]{1,2}){1,3}"
    r"(?:,? ?(?:and|&) [^.]{3,40}\.? ?)?[,.]? ?(?:\(?\d{4}[a-z]?\)?[.,:]|[“\"].*\d{4})"
    r"|[A-Z][\w'’-]+, [A-Z][\w. ]{0,20}\. .*: [A-Z][^.]*, \d{4}\.$)"
)
# The segmenter takes "P." for an initial, and "art." for an abbreviation.
MISSED_END = re.compile(
    r"(?:(?<=\b[A-Z]\.)(?<!\b[A-Z]\. [A-Z]\.)|(?<=[a-z]{2}\.)(?<!\bcf\.)(?<!\bvs\.)) "
    r"(?=(?:I|If|It|The|This|But|So|Then|Therefore|Thus|Hence|We|He|She|They),? [a-z])"
)
TRAILING_CITATION = re.compile(r"[(\[][^()\[\]]*\d[^()\[\]]*[)\]]\.?")


@dataclass(frozen=True)
class Paragraph:
    section: str
    # "1", "P2" or "C" if it is a numbered line, which its sentences then leave out.
    label: str
    sentences: tuple[Sentence, ...]


def paragraphs(text: str) -> Iterator[Paragraph]:
    section = ""
    for line in LINE.finditer(text):
        words = line[0].strip()
        if heading := HEADING.match(words):
            section = heading[1]
        elif BACK_MATTER.fullmatch(words):
            section = words
        elif words and not BACK_MATTER.fullmatch(section) and not REFERENCE.match(words):
            label = LABEL.match(line[0])
            start = line.start() + (label.end() if label else 0)
            if found := tuple(_sentences(text, start, line.end())):
                yield Paragraph(section, label[0].strip("().: \t") if label else "", found)


def _sentences(text: str, start: int, end: int) -> list[Sentence]:
    found: list[Sentence] = []
    for sentence in sentences(text[start:end]):
        at = start + sentence.start
        for piece in MISSED_END.split(sentence.text):
            begins = found.pop().start if found and TRAILING_CITATION.fullmatch(piece) else at
            at += len(piece)
            found.append(Sentence(text[begins:at], begins, at))
            at += 1
    return found
