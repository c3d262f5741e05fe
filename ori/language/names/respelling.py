"""The name that a run of misheard letters most likely spells.

On a phone line S is F and M is N. So the letters are weighed against how the name sounded when it
was said whole, and against what names look like.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import product

from rapidfuzz.distance import Levenshtein

from ori.language import lexicon
from ori.language.places.sounds import likeness

_RHYMES = ("FSX", "MN", "BCDEGPTVZ", "AHJK", "KQ", "QU", "IR")
_MISTAKEN_FOR = {
    x: {y for each in _RHYMES if x in each for y in each} - {x} for x in "".join(_RHYMES)
}
# Costs and credits, in log-probability.
MISTAKEN, DROPPED, OTHER_SLIP = 3.5, 6.0, 9.0
FIRST_DROPPED = 3.0  # It runs into the word before it: "It's S" is "It says".
LISTED, SOUNDS_THE_SAME, AS_SAID = 3.0, 20.0, 2.0
AS_SPELLED = 2.0
# How much the look of a name counts. The lists know few names from most of the world.
LOOKS = 0.6
MOST_DIFFERENCES = 5


def load() -> None:
    _runs()


def respelled(letters: str, said: str, *, is_disputed: bool = False) -> str:
    """Both are in capitals. Letters that the caller has disputed are known to be wrong."""
    if letters == said or (lexicon.is_name(letters) and not is_disputed):
        return letters
    if is_disputed and lexicon.is_name(said) and Levenshtein.distance(letters, said) <= 2:
        return said
    blends = set(_blends(letters, said))
    guesses = {*blends, *(each for blend in blends for each in _one_mistake_from(blend))}
    if is_disputed:
        guesses = blends - {letters} or blends

    def likelihood(name: str) -> float:
        sound = SOUNDS_THE_SAME * likeness(name, said) / 100 + AS_SAID * (name == said)
        credit = LISTED * lexicon.is_name(name) + AS_SPELLED * (name == letters)
        return sound + credit + LOOKS * _looks(name) - _slips(name, letters)

    return max(sorted(guesses), key=likelihood)


def _blends(letters: str, said: str) -> Iterator[str]:
    """Wherever the two differ, either may be right."""
    choices = [
        {letters[each.src_start : each.src_end], said[each.dest_start : each.dest_end]}
        for each in Levenshtein.opcodes(letters, said)
    ]
    if sum(len(each) > 1 for each in choices) > MOST_DIFFERENCES:
        yield letters
    else:
        yield from filter(None, map("".join, product(*choices)))


def _one_mistake_from(name: str) -> Iterator[str]:
    for at, letter in enumerate(name):
        yield from (name[:at] + other + name[at + 1 :] for other in _MISTAKEN_FOR.get(letter, ()))


def _slips(name: str, letters: str) -> float:
    """The cost of hearing `letters` when `name` was spelled."""
    cost = 0.0
    for slip in Levenshtein.editops(name, letters):
        if slip.tag == "delete":
            cost += FIRST_DROPPED if slip.src_pos == 0 else DROPPED
        elif slip.tag == "replace" and letters[slip.dest_pos] in _MISTAKEN_FOR.get(
            name[slip.src_pos], ()
        ):
            cost += MISTAKEN
        else:
            cost += OTHER_SLIP
    return cost


def _looks(name: str) -> float:
    """How much likelier each letter is, after the two before it, than a usual letter of a name."""
    counts, word = _runs(), f"^^{name}$"
    total = 0.0
    for at in range(2, len(word)):
        after_one = (counts[word[at - 1 : at + 1]] + 0.1) / (counts[word[at - 1]] + 2.7)
        after_two = (counts[word[at - 2 : at + 1]] + 5 * after_one) / (
            counts[word[at - 2 : at]] + 5
        )
        total += math.log(after_two) + 2
    return total


@cache
def _runs() -> Counter[str]:
    words = (f"^^{name.upper()}$" for name in lexicon.all_names())
    return Counter(x[at : at + n] for x in words for n in (1, 2, 3) for at in range(len(x) - n + 1))
