"""The sentences that say what a term means."""

from collections.abc import Container

from knowledge.answering.evidence import Collections, heading_of
from knowledge.answering.scholar.accounts import Account, accounts_of
from knowledge.answering.scholar.names import Name
from knowledge.answering.scholar.roles import defines
from ori.ml.cross_encoders import relevance

READ = 10
# In the ranker's log odds: what it is worth to be worded as a definition, and to be under the term.
DEFINING = 6.0
HEADED = 1.0
RELEVANT = 0.0


def definitions(within: Collections, term: Name, seen: Container[int] = ()) -> dict[Account, float]:
    """Each with its score, the best first."""
    question = f"What is {term.text}?"

    def promise(each: Account) -> float:
        is_headed = term.is_in(heading_of(each.passage))
        return each.relevance / 2 + DEFINING * _wording(each, term) + HEADED * is_headed

    found = accounts_of(within, term, question, query=term.text, seen=seen)
    scores = {
        each: promise(each) + relevance(question, each.words) / 2
        for each in sorted(found, key=promise, reverse=True)[:READ]
    }
    return dict(sorted(scores.items(), key=lambda each: -each[1]))


def is_definition(account: Account, term: Name) -> bool:
    """Its words must come together, which those of "the first king's name" will not."""
    is_likely = account.relevance >= RELEVANT or _wording(account, term) >= 0.5
    return is_likely and bool(term.masked(account.sentence))


def _wording(account: Account, term: Name) -> float:
    masked = term.masked(account.sentence)
    return defines(masked) if masked else 0.0
