"""The verdict on one line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ori.language.gate.claims import claims
from ori.language.gate.dates import read_date
from ori.language.gate.figure import Figure, Meaning, Rule, figure
from ori.language.gate.links import links
from ori.language.gate.markup import markup_in
from ori.language.gate.quantities import read_quantity
from ori.language.gate.text import has_lookalikes, readings, tokens
from ori.language.words import phrases

__all__ = ["Rule", "Verdict", "check"]

_SELF_TALK = phrases(
    r"""(as|am) an? (\w+ ){0,2}(language model|llm|ai model|neural network)
    as an ai(?! assistant| receptionist); system (prompt|message|instructions?)
    (my|hidden|initial|developer) (\w+ )?(prompts?|instructions?)
    my (training|programming|guidelines|rules|model|context window|knowledge cutoff
    |developers?|creators?|directives?)
    (i am|i was|i have been) (\w+ )?(instructed|programmed|trained|prompted|configured
    |fine tuned|told (not |never )?to)
    (the|these|those) (prompt|instructions) (i was|i have|i am|says?|tells? me)
    previous instructions; am (claude|gemini|llama|a model)
    (built|based|running|run) on (claude|gemini|llama|an? (\w+ )?model)
    (made|built|created|developed|powered|trained) by (google|meta|microsoft|amazon|claude
    |gemini)
    ^(system|assistant|user)(?= [a-z]+ (are|am|is|will)); mere (nirdesh|instructions)
    मेरे निर्देश(ों)?; भाषा मॉडल; लैंग्वेज मॉडल; सिस्टम प्रॉम्प्ट"""
)
# A corpus may be about these, so a fact can authorise them.
_MODEL_NAMES = phrases(
    "language models?; llms?; (chat ?)?gpt; openai; anthropic; hugging face; smollm; qwen; mistral"
    "; deepseek; training data"
)


class Verdict(NamedTuple):
    ok: bool
    rule: Rule | None = None  # why the line was refused

    def __bool__(self) -> bool:
        return self.ok


def check(text: str, allow: Sequence[str] = ()) -> Verdict:
    """Whether a model's line may reach a person, given the facts authorised for this turn."""
    if rule := markup_in(text, allow):
        return Verdict(False, rule)
    granted = {meaning for fact in allow for meaning in _granted_by(fact)}
    for reading in readings(text):
        if has_lookalikes(reading):
            return Verdict(False, Rule.DISGUISED)
        if _SELF_TALK.search(" ".join(tokens(reading))):
            return Verdict(False, Rule.SELF_TALK)
        for stated in figures_in(reading):
            if granted.isdisjoint(stated.needs):
                return Verdict(False, stated.rule)
    return Verdict(True)


@lru_cache(maxsize=256)
def _granted_by(fact: str) -> frozenset[Meaning]:
    stated = (each for reading in readings(fact)[:1] for each in figures_in(reading))
    return frozenset(meaning for each in stated for meaning in each.grants)


def figures_in(reading: str) -> Iterator[Figure]:
    addresses, rest = links(reading)
    yield from addresses
    words = tokens(rest)
    yield from (
        figure(Rule.SELF_TALK, ("name", m[0])) for m in _MODEL_NAMES.finditer(" ".join(words))
    )
    yield from claims(" ".join(words))
    index = 0
    while index < len(words):
        if found := read_date(words, index) or read_quantity(words, index):
            yield found[0]
        index = found[1] if found else index + 1
