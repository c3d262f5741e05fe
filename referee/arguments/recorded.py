"""The sentences in which a collection records an objection to a thesis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from knowledge.answering.scholar.names import Name
from knowledge.answering.scholar.objections import Candidate, Source, candidates_in, likeliest
from knowledge.answering.sentences import Sentence, sentences
from knowledge.models import Collection
from knowledge.retrieval.search import search
from ori.ml.cross_encoders import infer
from referee.arguments.cues import CUE, REPLY, Aim, aim_of
from referee.arguments.target import Target
from referee.claims.splitting import stated
from referee.claims.views import ISM

DEFINES = re.compile(
    rf"({ISM.pattern}),? (?:is (?:the|a) \w+ that|holds that|says that) ([^.]+)", re.I
)
GIVES_ITS_REASON = re.compile(r"\b(?:that|because|since|by \w+ing|too)\b|: ")

PASSAGES = 8
# The ranker's log odds: a passage near the thesis, and one that is about nothing else.
NEAR, ABOUT = -1.0, 2.0
SURE = 0.9
LONGEST_QUOTE = 700
# The chance that a sentence must have of being an objection.
LIKELY = 1 / 3


@dataclass(frozen=True)
class Recorded:
    source: Source
    quote: str

    @property
    def in_full(self) -> str:
        """With the next sentence, which often has the example that a paper would take up."""
        rest = self.source.passage.text.partition(self.quote)[2].split("\n")[0]
        following = [each.text for each in sentences(rest)[:1] if not REPLY.search(each.text)]
        return " ".join([self.quote, *following])


def target_of(thesis: str, collections: Sequence[Collection]) -> Target:
    """Sources object to a view by name, though a paper may only spell the view out."""
    target = Target.of(thesis)
    if target.defends or target.attacks:
        return target
    for hit in search(collections, thesis, limit=PASSAGES, per_document=PASSAGES):
        for name, meaning in DEFINES.findall(hit.passage.text):
            if target.shared_terms(meaning) and infer(meaning, target.thesis).entailment >= SURE:
                return replace(target, defends=(name,))
    return target


def recorded_in(
    sources: Sequence[Source], target: Target, collections: Sequence[Collection]
) -> list[Recorded]:
    found = likeliest(list(candidates(sources, target, collections)), at_least=LIKELY)
    return [Recorded(x.source, _quote(x.paragraph, x.sentences, x.at)) for x in found]


def candidates(
    sources: Sequence[Source], target: Target, collections: Sequence[Collection]
) -> Iterator[Candidate]:
    """Less what is said on the thesis's own side, which a model takes for one more criticism."""
    name = Name.of(target.view.name.removeprefix("the view that "), collections)
    marked: set[int] = set()
    for each in candidates_in(sources, target.view, name):
        if not each.at:
            marked = _marked(each.sentences, each.source, target)
        if each.at in marked or not _is_on_its_side(each.text, target):
            yield replace(each, is_marked=each.at in marked)


def _is_on_its_side(sentence: str, target: Target) -> bool:
    if target.is_denial:
        return aim_of(sentence, target) is Aim.ELSEWHERE
    return target.is_defended_in(stated(sentence).speaker or "")


def _is_about(source: Source, target: Target) -> bool:
    headings = " ".join([source.passage.document.title, *source.passage.path][-2:])
    if target.defends and not target.is_defended_in(f"{headings} {source.passage.text}"):
        return target.is_defended_in(source.passage.document.title) and source.relevance >= NEAR
    return source.relevance >= ABOUT or target.is_defended_in(headings)


def _marked(found: Sequence[Sentence], source: Source, target: Target) -> set[int]:
    """The sentences with a word of objection that is aimed at the thesis."""
    marked, is_about = set(), _is_about(source, target)
    for at, sentence in enumerate(found):
        aim = None if sentence.is_question else aim_of(sentence.text, target)
        is_named = target.is_defended_in(sentence.text) or target.is_attacked_in(sentence.text)
        is_aimed = aim is Aim.THESIS and (is_named or source.relevance >= 0)
        if is_aimed or (aim is Aim.PASSAGE and is_about):
            marked.add(at)
        elif aim is Aim.ELSEWHERE:
            # What follows is about that other view.
            is_about = False
    return marked


def _is_whole(sentence: str) -> bool:
    cue = CUE.search(sentence)
    return not cue or bool(GIVES_ITS_REASON.search(sentence, cue.start()))


def _quote(paragraph: str, found: Sequence[Sentence], at: int) -> str:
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
