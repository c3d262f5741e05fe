"""Which of a business's services some words ask for.

An owner gives a service a name and perhaps a few examples, which is too little to learn from. So
the words and the service are both read by Ori's own classifiers, for the equipment that they are
about and the kind of work, and are compared in those terms as well as directly.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.fuzz import ratio
from scipy import special

from ori.booking.business import Booking, Service
from ori.dialogue.readers.classifier import Odds, Topic, classify, likeness

NO_SERVICE = ""
# Log odds against NO_SERVICE, fitted on 24 model-written businesses.
BASE, ALIKE, EQUIPMENT, EQUIPMENT_IN_NAME, KIND, BREADTH = -1.0, 9.0, 1.0, 0.5, 1.3, -1.7
# These are set above what was fitted, since owners expect their own words to count.
KEYWORD, OUTDONE = 1.8, -5.0
# A trade's large jobs are rare beside its repairs, and the owner never asked for them.
UNUSUAL = -2.0
# The odds at which a second service is worth a question, and the likeness of twins' names.
RIVAL, RIVAL_IF_UNSAID, TWINS = 0.25, 0.05, 0.7
# The share of the best odds at which a service whose keyword was said is preferred.
NEARLY = 0.6
# The odds that a service needs before a job is declined or left to the office as it.
TO_TURN_AWAY = 0.3

# A business may list these as keywords, but they do not say what is wrong.
_TOO_GENERAL = re.compile(
    r"\b(?:plumb(?:er|ing)|electric(?:ian|al)|hvac|handyman|technician|contractor|doctor|nurse|"
    r"dentist|medical|sick(?! note))s?\b",
    re.I,
)
_BETWEEN_ITEMS = re.compile(r", *| (?:and|or|&) |/")


@dataclass(frozen=True)
class _Profile:
    words: str
    # For each kind of equipment, the best odds that any of the service's words are about it.
    covers: dict[str, float]
    names: dict[str, float]
    # Repair, new work or upkeep.
    kind: dict[str, float]


def service_for(text: str, services: Sequence[Service]) -> str:
    """The likeliest service. A keyword wins a near tie, and decides where none is likely."""
    odds, named = service_odds(text, services), named_service(text, services)[0]
    if odds.pop(NO_SERVICE) >= 0.5:
        return named
    for each in services:
        is_turned_away = each.booking in (Booking.MESSAGE, Booking.DECLINE)
        if is_turned_away and odds[each.name] < TO_TURN_AWAY and each.name != named:
            odds[each.name] = 0
    return named if named and odds[named] >= NEARLY * odds[odds.best] else odds.best


def service_odds(text: str, services: Sequence[Service]) -> Odds:
    return Odds(_odds(text, tuple(services)))


@lru_cache(maxsize=256)
def _odds(text: str, services: tuple[Service, ...]) -> dict[str, float]:
    """Kept, since one turn asks about the same words several times."""
    # A trade's service gives way to the owner's own, and a broad "Furnaces" to a described one.
    covered = dict.fromkeys(range(3), 0.0)
    for each in services:
        covered[_rank(each)] = max(covered[_rank(each)], _covers(text, each))
    own_names = [each.name.casefold() for each in services if not each.is_standard]
    scores = {NO_SERVICE: 0.0}
    for each in services:
        outdone = max((x for rank, x in covered.items() if rank > _rank(each)), default=0)
        has_a_twin = each.is_standard and any(
            ratio(each.name.casefold(), x) >= 90 for x in own_names
        )
        scores[each.name] = _score(text, each) + OUTDONE * max(outdone, has_a_twin)
    return dict(zip(scores, special.softmax(list(scores.values())).tolist(), strict=True))


def rival_of(service: Service, text: str, services: Sequence[Service]) -> str:
    """Another service that the words may well mean, and that the business handles differently."""
    odds = service_odds(text, services)
    # "It's about the boiler" does not say whether to mend it or replace it.
    bar = RIVAL_IF_UNSAID if classify(Topic.WORK, text)["none"] >= 0.5 else RIVAL
    rivals = [x.name for x in services if odds[x.name] >= bar and _differ(service, x, text)]
    return max(rivals, key=odds.__getitem__, default=NO_SERVICE)


def apart(one: str, other: str, services: Sequence[Service]) -> float:
    """The odds that each of two texts asks for a service, and not for the same one."""
    first, second = service_odds(one, services), service_odds(other, services)
    del first[NO_SERVICE], second[NO_SERVICE]
    return sum(first.values()) * sum(second.values()) - _overlap(first, second)


def named_service(text: str, services: Sequence[Service]) -> tuple[str, set[str]]:
    """The service with the most letters of its keywords in `text`, and the stems of all found."""
    said = stems(_TOO_GENERAL.sub("", text))
    found = {each.name: {key for key in _keys(each) if key in said} for each in services}
    best = max(found, key=lambda name: sum(map(len, found[name])), default=NO_SERVICE)
    hits = {stem for keys in found.values() for key in keys for stem in key.split()}
    return best if hits else NO_SERVICE, hits


def stems(text: str) -> str:
    """Stems between spaces, so that one phrase is found in another by whole words."""
    words = re.findall(r"[^\W_]+", text)
    return f" {' '.join(map(_stem, words))} "


def _score(text: str, service: Service) -> float:
    """Overlaps count by their logarithms, so that a little is far better than none."""
    profile, equipment = _profile(service), _equipment(text)
    return (
        BASE
        + ALIKE * likeness(text, profile.words)
        + EQUIPMENT * math.log1p(30 * _overlap(equipment, profile.covers))
        + EQUIPMENT_IN_NAME * math.log1p(30 * _overlap(equipment, profile.names))
        + KIND * math.log(0.1 + _work_fit(text, service))
        + BREADTH * math.log1p(sum(profile.covers.values()))
        + KEYWORD * _is_named(service, text)
        + UNUSUAL * (service.is_standard and service.booking is not Booking.BOOK)
    )


def _rank(service: Service) -> int:
    return 0 if service.is_standard else 2 if service.examples or not service.keywords else 1


def _covers(text: str, service: Service) -> float:
    """By its name if that tells, since an example such as "It's blowing cold" may fit anything."""
    profile = _profile(service)
    subjects = profile.names if max(profile.names.values()) >= 0.8 else profile.covers
    return min(1, 2 * _work_fit(text, service)) * _overlap(_equipment(text), subjects)


def _work_fit(text: str, service: Service) -> float:
    """A name such as "Furnaces" tells of no kind of work, and half fits any."""
    kind = _profile(service).kind
    return _overlap(classify(Topic.WORK, text), kind | {"none": 0}) + kind["none"] / 2


def _profile(service: Service) -> _Profile:
    return _described(service.name, service.keywords, service.examples)


@lru_cache(maxsize=4096)
def _described(name: str, keywords: tuple[str, ...], examples: tuple[str, ...]) -> _Profile:
    items = [name, *filter(str.strip, _BETWEEN_ITEMS.split(name))]
    kinds = [classify(Topic.WORK, each) for each in (name, *examples)]
    return _Profile(
        words=", ".join([name, *keywords, *examples]),
        covers=_equipment(*items, *keywords, *examples),
        names=_equipment(*items),
        kind={kind: sum(each[kind] for each in kinds) / len(kinds) for kind in kinds[0]},
    )


def _equipment(*texts: str) -> dict[str, float]:
    each = [classify(Topic.EQUIPMENT, text) for text in texts]
    return {name: max(odds[name] for odds in each) for name in each[0] if name != "other"}


def _overlap(one: dict[str, float], other: dict[str, float]) -> float:
    return sum(chance * other[label] for label, chance in one.items())


def _differ(one: Service, other: Service, text: str) -> bool:
    if one.booking is not other.booking:
        return True
    is_settled = _is_named(one, text) and not _is_named(other, text)
    # No caller could choose between "Water heaters" and "Water heater repair".
    are_twins = likeness(one.name, other.name) >= TWINS
    return (one.minutes, one.skill) != (other.minutes, other.skill) and not (
        is_settled or are_twins
    )


def _is_named(service: Service, text: str) -> bool:
    return bool(named_service(text, [service])[0])


@lru_cache(maxsize=4096)
def _keys(service: Service) -> frozenset[str]:
    return frozenset(map(stems, [service.name, *service.keywords]))


def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|y)$", "", word.casefold())
    return re.sub(r"(\w)\1$", r"\1", word.removesuffix("e"))
