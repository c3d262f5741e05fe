"""A sentence as the statements that it makes. "P because Q" makes two, and links them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from knowledge.answering.sentences import Sentence
from referee.claims.grammar import is_clause, is_predicate, subject_of, tokens
from referee.claims.markers import (
    INFERS_WITHIN,
    OPENS_CONCLUSION,
    OPENS_REASON,
    without_connectives,
)
from referee.claims.voices import unframed


class Link(Enum):
    NONE = auto()
    # "So Q."
    FOLLOWS = auto()
    # "After all, P."
    SUPPORTS_PREVIOUS = auto()
    # "Since P,"
    SUPPORTS_NEXT = auto()


@dataclass(frozen=True)
class Clause:
    start: int
    end: int
    # Its words, less the one that joins it to the rest of the sentence.
    words: str
    link: Link = Link.NONE


ENCLOSED = re.compile(r"\([^()]*\)|“[^“”]*”|\"[^\"]*\"|\[[^\[\]]*\]|—[^—]*—")
# Nothing that follows one of these is asserted outright.
HYPOTHETICAL = re.compile(
    r"\b(?:if|unless|whether|suppose|imagine|(?:not|n't) (?:\w+ ){1,2}that)\b", re.I
)
OPENING_REASON = re.compile(r"(?:because(?! of)|since|given that|seeing that) ", re.I)
CLAUSE_OPENER = r"(?:it|we|they|there|he|she|you|I|no|nothing|nobody|if)\b"
# A cut only if someone else's view follows, which would otherwise go to the first speaker.
CONTRAST = re.compile(r", ((?:whereas|while|but) )")
JOINTS = (
    (re.compile(r"; ()"), Link.NONE),
    (re.compile(r", (but )(?=(?:I|we|this|that|it|he|she|they)\b)"), Link.NONE),
    (
        re.compile(
            r"(?:,? |—)((?:and (?:so|therefore|thus|hence|for this reason),?"
            r"|(?<=, )(?:so(?! (?:that|long|far|as|much|too)\b)|hence|therefore,?"
            r"|which (?:shows|proves|implies|entails) that|which is why)) )"
        ),
        Link.FOLLOWS,
    ),
    (
        re.compile(
            r"(?<!\bnot)(?<!\bjust)(?<!\bonly)(?<!\bis)(?<!ly)(?<!\bbut)(?<!\band)(?<!\bor)"
            r"(?<!\bthat),? "
            r"((?:because(?! of)(?!.* (?:or|but) because)|(?<=, )(?:since|given that)"
            rf"|since(?= {CLAUSE_OPENER})|(?<=, )(?:for|as)(?= {CLAUSE_OPENER})"
            r"(?! \w+ (?:\w+ )?(?:were|saw|seen?|said|says?|puts?|argued?|shown?|noted?)\b)) )"
        ),
        Link.SUPPORTS_PREVIOUS,
    ),
    (CONTRAST, Link.NONE),
)
# In characters. Anything longer is a table or a list that has lost its shape.
LONGEST = 1500


def clauses(sentence: Sentence) -> list[Clause]:
    whole = Clause(sentence.start, sentence.end, sentence.text)
    parts = _split(whole) if len(sentence.text) <= LONGEST else [whole]
    return [_linked(_trimmed(each, sentence)) for each in parts]


def _trimmed(clause: Clause, sentence: Sentence) -> Clause:
    source = sentence.text[clause.start - sentence.start : clause.end - sentence.start]
    start = clause.end - len(source.lstrip())
    return Clause(start, start + len(source.strip()), clause.words.strip(), clause.link)


def _linked(clause: Clause) -> Clause:
    if clause.link is not Link.NONE:
        return clause
    bare = _masked(clause.words)
    within = INFERS_WITHIN.search(bare)
    infers_within = within and not HYPOTHETICAL.search(bare[: within.start()])
    if infers_within or OPENS_CONCLUSION.match(clause.words):
        return replace(clause, link=Link.FOLLOWS)
    return replace(clause, link=Link.SUPPORTS_PREVIOUS) if OPENS_REASON.match(bare) else clause


def _masked(words: str) -> str:
    """With quotations and asides blanked out, since no cut may fall inside one."""
    return ENCLOSED.sub(lambda match: "_" * len(match[0]), words)


def _split(clause: Clause) -> Iterator[Clause]:
    if halves := _after_opening_reason(clause) or _at_joint(clause):
        for half in halves:
            yield from _split(half)
    elif reason := OPENING_REASON.match(clause.words):
        # "Why? Because P."
        is_fragment = "," not in clause.words and is_clause(clause.words[reason.end() :])
        words = clause.words[reason.end() :]
        yield replace(clause, words=words, link=Link.SUPPORTS_PREVIOUS) if is_fragment else clause
    else:
        yield clause


def _after_opening_reason(clause: Clause) -> tuple[Clause, Clause] | None:
    words, offset = clause.words, clause.end - len(clause.words)
    stated = without_connectives(unframed(without_connectives(words)).words)
    reason = OPENING_REASON.match(stated)
    if not reason or not words.endswith(stated):
        return None
    begins = len(words) - len(stated)
    for comma in re.finditer(", ", _masked(words)):
        left, right = words[begins + reason.end() : comma.start()], words[comma.end() :]
        stands = is_clause(without_connectives(right).split(",")[0]) and not right.startswith("and")
        if stands and is_clause(left) and not HYPOTHETICAL.match(left):
            return (
                Clause(
                    clause.start, offset + comma.start(), words[:begins] + left, Link.SUPPORTS_NEXT
                ),
                Clause(offset + comma.end(), clause.end, right, clause.link),
            )
    return None


def _at_joint(clause: Clause) -> tuple[Clause, Clause] | None:
    words, offset = clause.words, clause.end - len(clause.words)
    if clause.link is Link.SUPPORTS_NEXT:
        return None
    masked = _masked(words)
    for pattern, link in JOINTS:
        for joint in pattern.finditer(masked):
            left, right = words[: joint.start()], words[joint.end() :]
            if pattern is CONTRAST and not unframed(right).speaker:
                continue
            stated = unframed(without_connectives(left)).words
            if HYPOTHETICAL.search(_masked(stated)) and not _closes_a_conditional(joint[0]):
                continue
            # Whatever comes before "because" is a statement, though its verb be in no list.
            stands = is_clause(stated) or ("because" in joint[0] and len(tokens(stated)) > 1)
            shares_subject = link is Link.FOLLOWS and is_predicate(right)
            if shares_subject and (subject := subject_of(stated)):
                whole = Clause(offset + joint.start(1), clause.end, f"{subject} {right}", link)
                if is_clause(stated) and not any(each.search(right) for each, _ in JOINTS):
                    return replace(clause, end=offset + joint.start(), words=left), whole
            elif stands and is_clause(without_connectives(right)):
                return (
                    replace(clause, end=offset + joint.start(), words=left),
                    Clause(offset + joint.start(1), clause.end, right, link),
                )
    return None


def _closes_a_conditional(joint: str) -> bool:
    return joint.startswith((", since", ", for", ", but"))
