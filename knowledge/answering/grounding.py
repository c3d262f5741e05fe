"""The grounding judge: whether some texts support a sentence."""

import re
from collections.abc import Iterator, Sequence

from knowledge.answering.sentences import sentences
from knowledge.answering.subjects import names
from knowledge.retrieval.postings import terms, words
from ori.ml.cross_encoders import infer

ENTAILED = 0.6
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
QUOTATION = re.compile(r"[\"“]([^\"“”]+)[\"”]")
# Links to the sentence before, which the judge would take for claims.
CONNECTIVE = re.compile(
    r"^(?:however|moreover|also|in addition|additionally|by contrast|in contrast|in short|"
    r"on the other hand|similarly|finally|overall|according to the \w+),\s+",
    re.I,
)
WIDEST = 3


def is_supported(sentence: str, sources: Sequence[str]) -> bool:
    """Figures, names and quotations are checked in code, and the rest by an entailment model."""
    whole = "\n".join(sources)
    if not terms(sentence) or not _borrows_only(sentence, whole):
        return False
    if any(
        words(sentence) == words(each.text) for each in sentences(whole) if not each.is_question
    ):
        return True
    claim = CONNECTIVE.sub("", sentence)
    return any(infer(each, claim).entailment >= ENTAILED for each in _premises(claim, sources))


def _borrows_only(sentence: str, source: str) -> bool:
    spoken = f" {' '.join(words(source))} "
    return (
        _figures(sentence) <= _figures(source)
        and set(terms(" ".join(names(sentence)))) <= set(terms(source))
        and all(f" {' '.join(words(each))} " in spoken for each in QUOTATION.findall(sentence))
    )


def _figures(text: str) -> set[str]:
    return {figure.replace(",", "") for figure in FIGURE.findall(text)}


def _premises(claim: str, sources: Sequence[str]) -> Iterator[str]:
    """The model was trained on short premises: the closest sentence first, then wider ones."""
    found = [each for source in sources for each in sentences(source)]
    vocabularies = [set(terms(each.text)) for each in found]
    missing, chosen = set(terms(claim)), set[int]()
    for _ in range(WIDEST):
        best = max(range(len(found)), key=lambda i: len(missing & vocabularies[i]), default=None)
        if best is None or not missing & vocabularies[best]:
            break
        missing -= vocabularies[best]
        chosen.add(best)
        yield " ".join(found[i].text for i in sorted(chosen))
    context = chosen | {i - 1 for i in chosen if i}
    if context != chosen:
        yield " ".join(found[i].text for i in sorted(context))
