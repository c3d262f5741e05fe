"""What a website's words are about, learned from `examples/<topic>/<label>.txt`."""

from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from knowledge.answering.scholar.learning import Labeller
from ori.dialogue.readers.classifier import Odds

EXAMPLES = Path(__file__).parent / "examples"
LONGEST_LABEL = 8  # words


class Topic(StrEnum):
    # A heading, a link or an item of a list.
    LABELS = "labels"
    # Whether a customer is asking, or the business is selling.
    QUESTIONS = "questions"
    # Whether a sentence that names a town says that they go there.
    PLACES = "places"
    # Whether the words around some times make them opening hours.
    TIMES = "times"


@lru_cache(maxsize=8192)
def odds(topic: Topic, text: str) -> Odds:
    return Odds(_labeller(topic).odds(_plain(text)))


def is_label(text: str, *kinds: str) -> bool:
    """Whether it is a few words that head or lead to one of these kinds of thing."""
    return len(text.split()) <= LONGEST_LABEL and odds(Topic.LABELS, text).best in kinds


@cache
def _labeller(topic: Topic) -> Labeller:
    examples = [
        (_plain(line), path.stem)
        for path in sorted((EXAMPLES / topic).glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    return Labeller([text for text, _ in examples], [label for _, label in examples])


def _plain(text: str) -> str:
    return text.lower().replace("&", "and").replace("’", "'").rstrip(":.!")
