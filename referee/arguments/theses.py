"""What a paper sets out to show."""

import re
from collections import Counter
from collections.abc import Sequence

from knowledge.retrieval.postings import terms
from referee.arguments.reconstruction import grounds
from referee.arguments.steps import Argument
from referee.arguments.target import APPRAISAL
from referee.claims import Claim
from referee.claims.anaphora import UNRESOLVED
from referee.claims.prose import NOTES
from referee.claims.splitting import stated
from referee.claims.voices import THESIS

MAX_THESES = 4
# Undeclared theses are guesses, so they are added only up to this many in all.
ENOUGH = 3
FRAMING_SECTION = re.compile(r"abstract|introduction|conclu", re.I)
SAME = 0.7


def theses(text: str, claims: Sequence[Claim], arguments: Sequence[Argument]) -> list[int]:
    """Those that the author declares, then the final conclusions with most resting under them."""
    own = [
        index
        for index, claim in enumerate(claims)
        if not (claim.attributed_to or NOTES.fullmatch(claim.section))
    ]
    declared = [
        index for index in own if _is_declared(text[claims[index].start : claims[index].end])
    ]
    declared.sort(key=lambda index: not FRAMING_SECTION.search(claims[index].section))
    chosen = _distinct(claims, declared)[:MAX_THESES]

    usage = Counter(term for claim in claims for term in set(terms(claim.text)))
    support = {each.conclusion: set(each.premises) for each in arguments}
    premises = {premise for each in arguments for premise in each.premises}

    def weight(index: int) -> tuple[bool, float]:
        """In the opening or the close; and well supported, in the paper's commonest terms."""
        used = sorted((usage[term] for term in set(terms(claims[index].text))), reverse=True)
        is_framing = bool(FRAMING_SECTION.search(claims[index].section))
        return is_framing, sum(used[:3]) * (1 + len(grounds(support, index)))

    clear = [index for index in own if not UNRESOLVED.match(claims[index].text)]
    final = [index for index in clear if index in support and index not in premises]
    if chosen:
        # Beside a declared thesis, a passing "because" is not another.
        final = [x for x in final if len(grounds(support, x)) > 1 or weight(x)[0]]
    ranked = _distinct(claims, chosen + sorted(final, key=weight, reverse=True))
    chosen = ranked[: max(len(chosen), ENOUGH)]
    return sorted(chosen or sorted(clear, key=weight, reverse=True)[:1])


def _is_declared(words: str) -> bool:
    return stated(words).is_thesis or bool(THESIS.match(words))


def _distinct(claims: Sequence[Claim], indexes: list[int]) -> list[int]:
    """An abstract, an introduction and a conclusion often say the same thing."""
    kept: dict[int, set[str]] = {}
    for index in indexes:
        own = set(terms(claims[index].text)) - APPRAISAL
        overlaps = (len(own & other) / (min(len(own), len(other)) or 1) for other in kept.values())
        if max(overlaps, default=0) < SAME:
            kept[index] = own
    return list(kept)
