"""Keeps a search by words from answering a question that merely shares a word with a fact."""

from dataclasses import replace

import numpy as np

from knowledge.retrieval.postings import Matches, terms

# Words that frame a question without saying what it is about. A fact need not repeat them.
FRAMING = frozenset(
    terms(
        """
        actually anyone anything ask available average charge come cost curious exactly explain get
        give go got guys happen hello help hey hi include interested kind know let like long look
        maybe mean mind need normally offer often ok okay please price provide quick really roughly
        say something sort sounds still sure take tell thanks think typically use usually want way
        well will wondering work yeah yes
        """
    )
)


def on_topic(matches: Matches, query: list[str]) -> Matches:
    """The matches that hold at least half of what the question is about.

    None do unless the collection knows more than half of it: "the price of bitcoin" is not a
    question about prices.
    """
    subject = set(query) - FRAMING or set(query) & matches.holders.keys()
    known = subject & matches.holders.keys()
    held = np.zeros(len(matches.passages))
    if 2 * len(known) > len(subject):
        for term in known:
            held += np.isin(matches.passages, matches.holders[term])
    keep = (held > 0) & (2 * held >= len(subject))
    return replace(matches, passages=matches.passages[keep], bm25=matches.bm25[keep])
