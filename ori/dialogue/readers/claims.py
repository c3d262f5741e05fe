"""Whether a model's line claims that something was done or arranged, in whatever words.

The gate's tables know the usual wordings. This reads the rest by their meaning.
"""

import re
from collections.abc import Iterator, Sequence

from ori.dialogue.readers.classifier import Topic, classify
from ori.language.gate import Rule, SentenceBuffer, Verdict, check, says_more
from ori.language.gate.additions import split_clauses
from ori.language.gate.claims import actions
from ori.language.gate.text import readings, tokens

COURTESY = "courtesy"
NO_CLAIM = ("none", COURTESY)
# The chance of an unbacked claim at which a clause is refused, and of one that a fact backs.
CLAIMED = 0.5
STATED = 0.3
# The chance at which a clause in words that the gate does not know is taken for mere courtesy.
COURTEOUS = 0.7
# What else may be said of each thing that was really done.
_FOLLOWS = {
    "booked": {"coming"},
    "moved": {"booked", "coming"},
    "dispatched": {"coming"},
    "callback": {"told"},
}
_BREAK = re.compile(
    r"[,;:—–(]| - |\b(?:and|so|but|because|since|now that|while|lekin|aur)\b| और | लेकिन "
)
_NAME_OR_US = re.compile(r"\S\s+(?!I\b)[A-Z]|(?i:\b(?:we|our)\b)")
_CONDITION = re.compile(r"(?:if|once|when|after|as soon as|before|agar|अगर) ")


def vet(text: str, allow: Sequence[str] = (), *, written: str = "") -> Verdict:
    """The whole gate. A line that stands in for a `written` one may say no more than that does."""
    verdict = check(text, [*allow, written])
    if verdict and unbacked_claims(text, [*allow, written]):
        return Verdict(False, Rule.ACTION_CLAIM)
    if verdict and written and says_more(text, written, allow, courtesies_in(text)):
        return Verdict(False, Rule.SAYS_MORE)
    return verdict


def courtesies_in(text: str) -> tuple[str, ...]:
    """The clauses that only greet, thank or sympathise, and name neither a person nor us."""
    # A word or two is too little to read, and the gate knows the polite ones.
    return tuple(
        clause
        for clause in split_clauses(text)
        if len(clause.split()) > 2
        and not _NAME_OR_US.search(clause)
        and classify(Topic.CLAIM, clause)[COURTESY] >= COURTEOUS
    )


def unbacked_claims(text: str, facts: Sequence[str]) -> list[str]:
    stated = {clause for fact in facts for clause in _clauses(fact)}
    doubtful = [each for each in _clauses(text) if each not in stated and _chance(each) >= CLAIMED]
    if not doubtful:
        return []
    backed = {kind for clause in stated for kind in _kinds_in(clause)}
    backed |= {later for kind in backed for later in _FOLLOWS.get(kind, ())}
    if backed:
        backed.add("done")
    return [clause for clause in doubtful if _chance(clause, *backed) >= CLAIMED]


def _chance(clause: str, *backed: str) -> float:
    odds = classify(Topic.CLAIM, clause)
    # A fragment that is like no example has a little of every label, and claims nothing.
    return 0 if odds.best in NO_CLAIM else 1 - odds.of(*NO_CLAIM, *backed)


def _kinds_in(fact: str) -> set[str]:
    learned = {kind for kind, chance in classify(Topic.CLAIM, fact).items() if chance >= STATED}
    return {*learned, *actions(" ".join(tokens(fact)))} - {*NO_CLAIM}


def _clauses(text: str) -> Iterator[str]:
    """Each sentence, and each part of one that does not hang on a condition."""
    buffer = SentenceBuffer()
    for sentence in [*buffer.feed(text), *buffer.flush()]:
        whole = readings(sentence)[0]
        parts = [] if _CONDITION.match(whole) else _BREAK.split(whole)
        clauses = [whole, *(part for part in parts if len(part.split()) > 1)]
        yield from dict.fromkeys(each.strip(" .!?।") for each in clauses)
