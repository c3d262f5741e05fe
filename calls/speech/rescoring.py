"""Known places that the caller may have said where Whisper wrote something like them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from calls.speech.decoding import Decoding
from calls.speech.transcript import Hints, Transcript
from ori.language.places.addresses import STREET_TYPES, Address, find_address
from ori.language.places.districts import known_place
from ori.language.places.sounds import likeness, street_parts

MOST = 3
LEAST_ALIKE = 50
# How far a known name may trail Whisper's own, in log-probability, and still be taken. A street
# that is missing from a list of all streets was very likely misheard.
BEHIND_IF_COMPLETE = 9
BEHIND = 2


@dataclass(frozen=True)
class Contest:
    """A stretch of the text, and the names that might stand in its place."""

    start: int
    end: int
    names: Sequence[str]
    handicap: float


def over_the_street(text: str, asking: str, hints: Hints) -> Iterator[Contest]:
    found = find_address(text, asked=asking == "address", towns=hints.towns)
    address = found.address if found else Address()
    if asking == "address" and not (address.number and address.street):
        address = _garbled_address(text) or address
    if not address.street:
        return
    listed, known = hints.all_streets.alike(address), hints.some_streets.alike(address)
    handicap = BEHIND_IF_COMPLETE if listed else BEHIND
    yield from _contest(text, street_parts(address.street)[0], listed or known, handicap)


def over_the_town(text: str, asking: str, hints: Hints) -> Iterator[Contest]:
    found = find_address(text, asked=asking == "address", towns=hints.towns)
    if not (found and found.address.street and asking == "address"):
        return
    town = found.address.town
    if known_place(town) or any(re.search(rf"\b{re.escape(x)}\b", text) for x in hints.towns):
        return
    # Whatever follows the street, since a town that is misheard is often not read as one.
    last = re.escape(found.address.street.split()[-1])
    if after := re.search(rf"\b{last}\b\W+(?:in )?(\w[^\d]{{3,30}}?)\W*$", text, re.I):
        towns = sorted(hints.towns, key=lambda each: -likeness(after[1], each))
        yield from _contest(text, after[1], towns, BEHIND_IF_COMPLETE)


def settle(contest: Contest, heard: Transcript, decode: Callable[[str], Decoding]) -> Transcript:
    """Put each known name to the audio. The prompt gives them all, or rare ones would lose."""
    before, own, after = (
        heard.text[: contest.start],
        heard.text[contest.start : contest.end],
        heard.text[contest.end :],
    )
    if [each.casefold() for each in contest.names] == [own.casefold()]:
        name, share = contest.names[0], 1.0
    else:
        names = [*contest.names, own]
        following = re.match(r"\W*\w*", after)
        ending = following[0] if following else ""
        decoding = decode(f"{', '.join(sorted(contest.names))}.")
        texts = [decoding.whisper.tokens_of(f"{before}{each}{ending}") for each in names]
        scores = np.array(decoding.log_probs(texts))
        scores[-1] -= contest.handicap
        name, share = names[scores.argmax()], float(softmax(scores).max())
        if scores.argmax() == len(contest.names):
            return heard
        # Beating a garbled word does not make a name right, if it sounds little like that word.
        share = min(share, likeness(own, name) / 100)
    first, last = len(f"{before}_".split()) - 1, len(f"{before}{own}".split())
    shares = [round(share, 2)] * len(name.split())
    confidence = (*heard.confidence[:first], *shares, *heard.confidence[last:])
    return Transcript.joined([Transcript(before + name + after, confidence)])


def _garbled_address(text: str) -> Address | None:
    """What lies between a number and a kind of street, as in "15 and to best Drive"."""
    kinds = "|".join(STREET_TYPES)
    found = re.search(rf"\b(\d+) ([a-z' -]{{3,30}}?) ({kinds})\b", text, re.I)
    return Address(found[1], f"{found[2]} {STREET_TYPES[found[3].lower()]}") if found else None


def _contest(text: str, heard: str, known: Sequence[str], handicap: float) -> Iterator[Contest]:
    names = [each for each in known if likeness(heard, each) >= LEAST_ALIKE][:MOST]
    words = r"\W+".join(re.findall(r"[^\W\d]+", heard))
    if names and words and (place := re.search(rf"\b{words}\b", text, re.I)):
        yield Contest(place.start(), place.end(), names, handicap)
