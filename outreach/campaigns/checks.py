"""What code requires of a sales text, whoever wrote it."""

import re
from collections.abc import Sequence

from knowledge.answering.grounding import is_supported
from knowledge.answering.sentences import sentences
from knowledge.retrieval.postings import terms
from ori.dialogue.readers.claims import unbacked_claims
from ori.language.gate import check
from ori.language.words import phrases, spaced
from outreach.campaigns.profile import RATINGS, Fact, Kind

LONGEST = 320
PRESSURE = phrases(
    r"""guarantee[ds]?; act (now|fast); limited time; last chance; hurry; urgent; winner
    risk free; do not miss; as (we )?(discussed|agreed); you (asked|requested|signed up)"""
)
# Twilio unsubscribes whoever sends it, and the send path adds the way to opt out.
ASKS_FOR_CANCEL = phrases("(reply|text|send|respond|answer|type) (\\w+ )?cancel")
ASKING = re.compile(r"[^,;:—]*\?$")
# Words that assert nothing, so a sentence made only of them needs no source.
COURTESIES = frozenset(
    terms(
        """hi hello hey there good great nice fair question quick thanks thank saw see noticed read
        congrats congratulations impressive love happy glad help hope well understand asking
        thought reach out wanted note caught eye"""
    )
)


def wording_problems(text: str, allow: Sequence[str]) -> list[str]:
    """`allow` is what the figures, links and promises in it may come from."""
    said = spaced(text)
    verdict = check(text, allow)
    problems = {
        f"It is longer than {LONGEST} characters.": len(text) > LONGEST,
        f"The gate refused it ({verdict.rule}).": not verdict.ok,
        "It asks for the reply CANCEL.": ASKS_FOR_CANCEL.search(said),
        "It pressures or misleads.": _adds_pressure(said, allow),
    }
    return [problem for problem, found in problems.items() if found]


def _adds_pressure(said: str, allow: Sequence[str]) -> bool:
    allowed = spaced(" ".join(allow))
    return any(match[0] not in allowed for match in PRESSURE.finditer(said))


def opener_problems(text: str, hook: Fact, vouched: Sequence[str]) -> list[str]:
    """`vouched` holds the names, and the words that the business wrote itself."""
    problems = wording_problems(text, [hook.clause, *vouched])
    if hook.clause.casefold() not in text.casefold():
        problems.append("It does not use the fact from the profile.")
    if hook.kind != Kind.RATING and RATINGS.search(without(text, vouched)):
        problems.append("It speaks of a rating that the profile does not back.")
    return problems


def unsupported(text: str, sources: Sequence[str]) -> list[str]:
    """The statements in a model's words that the grounding judge finds no source for."""
    stated = (each.text for each in sentences(text))
    # Whatever comes before the asking begins is asserted, question mark or not.
    claims = (ASKING.sub("", each).strip() for each in stated)
    # A claim of a deed may be made of courtesies alone, or sit inside the question.
    return [
        claim
        for claim in claims
        if set(terms(claim)) - COURTESIES and not is_supported(claim, sources)
    ] or unbacked_claims(text, sources)


def without(text: str, pieces: Sequence[str]) -> str:
    for piece in sorted(filter(None, pieces), key=len, reverse=True):
        ending = ". " if piece.endswith((".", "!")) else ""
        text = re.sub(rf"(?<!\w){re.escape(piece)}(?!\w)", ending, text, flags=re.I)
    return text
