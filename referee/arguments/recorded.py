"""The sentences in which a collection records an objection to a thesis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from knowledge.answering.sentences import LINE, Sentence, sentences
from knowledge.models import Collection, Passage
from knowledge.retrieval.search import search
from ori.cross_encoders import infer, relevance
from referee.arguments.cues import ARGUES, CUE, OBJECTING_HEADING, REPLY, Aim, aim_of
from referee.arguments.target import NEGATION, Target
from referee.claims.anaphora import ISM
from referee.claims.markers import OPENS_CONCLUSION, OPENS_TURN
from referee.claims.splitting import stated

DEFINES = re.compile(
    rf"({ISM.pattern}),? (?:is (?:the|a) \w+ that|holds that|says that) ([^.]+)", re.I
)
GIVES_ITS_REASON = re.compile(r"\b(?:that|because|since|by \w+ing|too)\b|: ")

PASSAGES = 8
# The ranker's log odds: a passage near the thesis, and one that is about nothing else.
NEAR, ABOUT = -1.0, 2.0
SURE = 0.9
LONGEST_QUOTE = 700


class Sign(IntEnum):
    """How an objection was known for one, from the weakest sign to the strongest."""

    PROPOSED = 0
    CONTRADICTS = 1
    HEADING = 2
    MARKED = 3
    AIMED = 4


@dataclass(frozen=True)
class Source:
    passage: Passage
    relevance: float


@dataclass(frozen=True)
class Recorded:
    source: Source
    quote: str
    sign: Sign

    @property
    def in_full(self) -> str:
        """With the next sentence, which often has the example that a paper would take up."""
        rest = self.source.passage.text.partition(self.quote)[2].split("\n")[0]
        following = [each.text for each in sentences(rest)[:1] if not REPLY.search(each.text)]
        return " ".join([self.quote, *following])


def sources_on(thesis: str, collections: Sequence[Collection]) -> tuple[Target, list[Source]]:
    """Passages on the thesis, and on objections to it, the most relevant first."""

    def passages(query: str) -> list[Passage]:
        return [
            x.passage for x in search(collections, query, limit=PASSAGES, per_document=PASSAGES)
        ]

    found = passages(thesis)
    target = _with_its_name(Target.of(thesis), found)
    found += passages(f"objection to {' '.join(target.defends) or thesis}")
    if target.defends:
        found += passages(f"critics of {' '.join(target.defends)}")
    sources = [Source(each, relevance(thesis, each.indexed_text)) for each in dict.fromkeys(found)]
    return target, sorted(sources, key=lambda each: -each.relevance)


def _with_its_name(target: Target, passages: list[Passage]) -> Target:
    """Sources object to a view by name, though a paper may only spell the view out."""
    if target.defends or target.attacks:
        return target
    for passage in passages:
        for name, meaning in DEFINES.findall(passage.text):
            if target.shared_terms(meaning) and infer(meaning, target.thesis).entailment >= SURE:
                return replace(target, defends=(name,))
    return target


def recorded_in(source: Source, target: Target) -> Iterator[Recorded]:
    """At most one objection from each paragraph."""
    for line in LINE.finditer(source.passage.text):
        found = sentences(line[0])
        signs = _marked(found, source, target) or _unmarked(found, source, target)
        if signs:
            # Of equals, the one that says what the objection is.
            at = max(signs, key=lambda at: (signs[at], _is_whole(found[at].text), -at))
            yield Recorded(source, _quote(line[0], found, at), signs[at])


def _is_about(source: Source, target: Target) -> bool:
    headings = " ".join([source.passage.document.title, *source.passage.path][-2:])
    if target.defends and not target.is_defended_in(f"{headings} {source.passage.text}"):
        return target.is_defended_in(source.passage.document.title) and source.relevance >= NEAR
    return source.relevance >= ABOUT or target.is_defended_in(headings)


def _marked(found: list[Sentence], source: Source, target: Target) -> dict[int, Sign]:
    signs, is_about = {}, _is_about(source, target)
    for at, sentence in enumerate(found):
        aim = None if sentence.is_question else aim_of(sentence.text, target)
        is_named = target.is_defended_in(sentence.text) or target.is_attacked_in(sentence.text)
        if aim is Aim.THESIS and (is_named or source.relevance >= 0):
            signs[at] = Sign.AIMED
        elif aim is Aim.PASSAGE and is_about:
            signs[at] = Sign.MARKED
        elif aim is Aim.ELSEWHERE:
            # What follows is about that other view.
            is_about = False
    return signs


def _unmarked(found: list[Sentence], source: Source, target: Target) -> dict[int, Sign]:
    """With no word of objection, somebody must argue for what the thesis rules out."""
    is_headed = not target.is_denial and any(
        OBJECTING_HEADING.search(heading)
        and aim_of(heading, target) in {Aim.THESIS, Aim.PASSAGE}
        and _is_about(source, target)
        for heading in source.passage.path
    )
    if source.relevance < NEAR and not is_headed:
        return {}
    for at, sentence in enumerate(found):
        text, said = sentence.text, stated(sentence.text)
        argues = said.speaker or ARGUES.search(text) or OPENS_CONCLUSION.match(text)
        if sentence.is_question or REPLY.search(text) or target.is_defended_in(said.speaker or ""):
            continue
        if is_headed and said.speaker and target.shared_terms(text):
            return {at: Sign.HEADING}
        opposes = bool(NEGATION.search(said.words)) != bool(NEGATION.search(target.thesis))
        is_close = len(target.shared_terms(text)) >= 2 or target.is_defended_in(text)
        is_suspect = (argues or OPENS_TURN.match(text)) and opposes and is_close
        if is_suspect and _contradict(said.words, target.thesis):
            return {at: Sign.CONTRADICTS}
    return {}


def _contradict(one: str, other: str) -> bool:
    """Both ways round, since the model calls many an unrelated pair a contradiction."""
    return all(infer(*pair).contradiction >= SURE for pair in [(one, other), (other, one)])


def _is_whole(sentence: str) -> bool:
    cue = CUE.search(sentence)
    return not cue or bool(GIVES_ITS_REASON.search(sentence, cue.start()))


def _quote(paragraph: str, found: list[Sentence], at: int) -> str:
    """With the sentences that spell the objection out, or that lead up to it, if it needs them."""
    first = last = at
    if not _is_whole(found[at].text):
        for after in found[at + 1 : at + 3]:
            if REPLY.search(after.text) or after.end - found[at].start > LONGEST_QUOTE:
                break
            last += 1
    elif at and found[at].leans_back and found[at].end - found[at - 1].start <= LONGEST_QUOTE:
        first -= 1
    return paragraph[found[first].start : found[last].end]
