"""A site's questions, with their answers."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import mean

from knowledge.reading.draft import MAX_HEADING
from knowledge.reading.lists import QUESTION
from knowledge.reading.segments import segments
from knowledge.retrieval.postings import words
from knowledge.website import structured
from knowledge.website.findings import Answer, Found
from knowledge.website.meaning import Topic, is_label, odds
from knowledge.website.outline import Line, Outline

MOST_ANSWERS, LONGEST_ANSWER = 60, 1000
# The chance that a customer is asking: under an FAQ's heading, and anywhere else.
AMONG_QUESTIONS, ALONE = 0.25, 0.75

_ANSWER_MARK = re.compile(r"^A\d*[:.]\s+")


def answers_of(pages: Sequence[Outline]) -> list[Found[Answer]]:
    kept: dict[tuple[str, ...], Found[Answer]] = {}
    for each in [*(x for page in pages for x in _shown(page)), *_declared(pages)]:
        if words(each.value.answer) and len(each.value.question) < MAX_HEADING:
            kept.setdefault(tuple(words(each.value.question)), each)
    return list(kept.values())[:MOST_ANSWERS]


def _shown(page: Outline) -> Iterator[Found[Answer]]:
    lines = [each for each in page.lines if not each.is_chrome]
    questions = [
        (index, line, asked, odds(Topic.QUESTIONS, asked[1])["asked"])
        for index, line in enumerate(lines)
        if (asked := QUESTION.fullmatch(line.text)) and not (asked[2] and ". " in asked[1])
    ]
    for index, line, asked, chance in questions:
        alike = [x for _, other, _, x in questions if other.tags == line.tags]
        is_announced = any(is_label(each, "questions") for each in (*line.above, page.title))
        is_among_them = is_announced or (len(alike) > 2 and mean(alike) >= ALONE)
        if chance >= (AMONG_QUESTIONS if is_among_them else ALONE):
            said = [asked[2]] if asked[2] else _answer(line, lines[index + 1 :])
            text = _brief(_ANSWER_MARK.sub("", _run_together(said)))
            yield Found.at(Answer(asked[1], text), " ".join([asked[1], *said]), page.url)


def _answer(question: Line, after: Sequence[Line]) -> list[str]:
    """What follows it inside the smallest element that holds them both."""
    if not after:
        return []
    pairs = zip(question.path, after[0].path, strict=False)
    shared = tuple(one for one, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))

    def belongs(line: Line) -> bool:
        is_heading = 0 < line.level <= (question.level or 6) and not line.text.endswith(":")
        is_next = is_heading or QUESTION.fullmatch(line.text)
        return line.path[: len(shared)] == shared and not is_next

    return [line.text for line in takewhile(belongs, after) if not line.link]


def _run_together(lines: Sequence[str]) -> str:
    """A list's items have no full stops, and are read aloud."""
    ended = [each if re.search(r"[.!?:,;]\W*$", each) else f"{each}," for each in lines]
    return re.sub(r",$", ".", " ".join(ended))


def _brief(text: str) -> str:
    kept = ""
    for sentence in segments(text):
        if len(kept + sentence) > LONGEST_ANSWER:
            break
        kept += sentence
    return kept.strip()


def _declared(pages: Sequence[Outline]) -> Iterator[Found[Answer]]:
    for node, url in structured.nodes(pages):
        accepted = next(iter(structured.listed(node.get("acceptedAnswer"))), None)
        if (question := structured.text(node.get("name"))) and isinstance(accepted, dict):
            text = _brief(structured.text(accepted.get("text")))
            yield Found.at(Answer(question, text), f"{question} {text}", url, is_markup=True)
