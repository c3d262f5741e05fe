"""The things that a customer can be told: a row, an FAQ's answer or a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.answering.sentences import Sentence, sentences
from knowledge.models import Passage
from knowledge.reading.draft import Row
from knowledge.reading.money import AMOUNT

# Whatever follows these qualifies an item, and a customer seldom says it. A capital after a comma
# begins another cell of the name, as in "Dryer, Drive belt".
QUALIFIER = re.compile(r"[*†‡]|\(.*?\)|(?:, (?![A-Z][a-z])| [-–—] | per | up to | incl).*")
SHORTEST, LONGEST_LABEL = 6, 4  # words


@dataclass(frozen=True, eq=False)
class Entry:
    passage: Passage
    text: str
    # The document's title and the headings above it.
    headings: tuple[str, ...]
    row: Row | None = None
    # How customers put the question, if its answer was taught.
    wordings: Sequence[str] = ()

    @property
    def questions(self) -> list[str]:
        """The wordings of the question that it was written to answer, if there was one."""
        return [*(each for each in self.headings if each.endswith("?")), *self.wordings]

    @property
    def about(self) -> str:
        if self.row:
            return self.row.item
        return self.questions[0] if self.questions else self.headings[-1]

    @property
    def name(self) -> str:
        """A row's item without its sizes and conditions."""
        return QUALIFIER.sub("", self.about).strip() or self.about

    @property
    def has_price(self) -> bool:
        return bool(AMOUNT.search(self.text) or (self.row and self.row.prices))


def entries_in(passage: Passage, wordings: Sequence[str] = ()) -> Iterator[Entry]:
    headings = (passage.document.title, *passage.path)
    if passage.row and passage.row["item"] and not wordings:
        fields = {name: tuple(map(tuple, passage.row[name])) for name in ("prices", "details")}
        yield Entry(passage, passage.text, headings, Row(passage.row["item"], **fields))
    elif any(each.endswith("?") for each in headings):
        yield Entry(passage, passage.text, headings, wordings=wordings)
    else:
        for run in _statements(passage.text):
            yield Entry(passage, passage.text[run[0].start : run[-1].end], headings)


def _statements(text: str) -> list[list[Sentence]]:
    """A page of policies has a fact to a sentence, with whatever cannot be said apart from it."""
    runs: list[list[Sentence]] = []
    for sentence in sentences(text):
        last = runs[-1] if runs else []
        is_new_paragraph = last and "\n" in text[last[-1].end : sentence.start]
        is_short = len(sentence.text.split()) < SHORTEST
        follows = last and (sentence.leans_back or (is_short and not is_new_paragraph))
        # "3. Permits." at the start of a paragraph is its heading.
        is_headed = last and len(last[0].text.split()) <= LONGEST_LABEL and not is_new_paragraph
        if follows or is_headed or (last and last[-1].text.endswith((":", "?"))):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
    return [run for run in runs if len(run) > 1 or len(run[0].text.split()) > 2]
