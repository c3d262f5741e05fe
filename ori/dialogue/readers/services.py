"""Which of a business's services some words ask for: by its keywords, or like its examples."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ori.booking.business import Booking, Service
from ori.dialogue.readers.classifier import Odds, Topic, classify, likeness

ALIKE = 0.6
# What it adds to share a service's name or keywords, or only a family with its examples.
NAMED, RELATED = 0.35, 0.25
# What it costs to want a repair of a service that replaces, where another has the same subject.
OTHER_WORK = 0.6
# A tie goes to the service that can be booked.
BOOKABLE = 0.04
ONE_KIND = 0.7
# An estimate visit mends nothing. It must score the first to be preferred to a keyword, and be as
# like an example as the second to be given for what sounds like a repair.
LARGE_JOB, VERY_ALIKE = 0.9, 0.8

# A business may list these as keywords, but they do not say what is wrong.
_TOO_GENERAL = re.compile(
    r"\b(?:plumb(?:er|ing)|electric(?:ian|al)|hvac|handyman|technician|contractor|doctor|nurse|"
    r"dentist|medical|sick(?! note))s?\b",
    re.I,
)
# The words of a service's name that say what is done, and not what to.
_DOING = """and or of the new general repair replacement replace install installation service
    maintenance tune up annual upgrade work estimate quote system emergency call visit cleaning"""


def service_for(text: str, services: Sequence[Service]) -> str:
    """One that the owner has described in examples or a name, or else one by its keywords."""
    by_keyword = named_service(text, services)[0]
    described = [each for each in services if each.examples or not each.keywords]
    scores = {each.name: _score(text, each, by_keyword, tuple(services)) for each in described}
    best = max(scores, key=scores.__getitem__, default="")
    estimates = {each.name for each in services if each.booking is Booking.ESTIMATE}
    is_large = best in estimates and by_keyword and by_keyword not in estimates
    if best and scores[best] >= (LARGE_JOB if is_large else ALIKE):
        return best
    # Its keywords alone, where they were shared, are no reason to turn a job away.
    return "" if scores.get(by_keyword, ALIKE) < ALIKE - NAMED else by_keyword


def named_service(text: str, services: Sequence[Service]) -> tuple[str, set[str]]:
    """The service with the most letters of its keywords in `text`, and the stems of all found."""
    said = stems(_TOO_GENERAL.sub("", text))
    found = {
        each.name: {key for key in map(stems, [each.name, *each.keywords]) if key in said}
        for each in services
    }
    best = max(found, key=lambda name: sum(map(len, found[name])), default="")
    hits = {stem for keys in found.values() for key in keys for stem in key.split()}
    return best if hits else "", hits


def stems(text: str) -> str:
    """Stems between spaces, so that one phrase is found in another by whole words."""
    words = re.findall(r"[^\W_]+", text)
    return f" {' '.join(map(_stem, words))} "


def _score(text: str, service: Service, by_keyword: str, services: tuple[Service, ...]) -> float:
    subject, said = _subject(service), set(stems(text).split())
    named = 1 if by_keyword == service.name else len(subject & said) / max(len(subject), 1)
    is_related = by_keyword in _family(service, services)
    if by_keyword and not (named or is_related):
        return 0  # An air conditioner blows warm air much as a furnace blows cold.
    score = max(likeness(text, each) for each in (service.name, *service.examples))
    may_be_smaller = service.booking is Booking.ESTIMATE and score < VERY_ALIKE
    score += max(NAMED * named, RELATED * is_related)
    kind = _kind(service)
    if kind and (_shares_its_subject(service, services) or (may_be_smaller and kind == "new")):
        score -= OTHER_WORK * max(0, 1 - classify(Topic.WORK, text)[kind] / ONE_KIND)
    return score + BOOKABLE * (service.booking is Booking.BOOK)


def _subject(service: Service) -> set[str]:
    """The "furnace" of "Furnace repair"."""
    return set(stems(service.name).split()) - set(stems(_DOING).split())


@lru_cache(maxsize=1024)
def _family(service: Service, services: tuple[Service, ...]) -> frozenset[str]:
    """The other services whose keywords are in this one's name, or failing that its examples."""
    others = [each for each in services if each.keywords and each != service]
    by_name = named_service(service.name, others)[0]
    found = [by_name] if by_name else [named_service(x, others)[0] for x in service.examples]
    return frozenset(filter(None, found))


def _shares_its_subject(service: Service, services: tuple[Service, ...]) -> bool:
    subject = _subject(service)
    others = (" ".join([each.name, *each.keywords]) for each in services if each != service)
    return any(subject <= set(stems(words).split()) for words in others)


@lru_cache(maxsize=1024)
def _kind(service: Service) -> str | None:
    """Repair, new work or upkeep, if its name and examples agree on one."""
    has_a_verb = _subject(service) != set(stems(service.name).split()) - {"and"}
    texts = [*([service.name] if has_a_verb else []), *service.examples]
    each = [classify(Topic.WORK, text) for text in texts]
    mean = Odds({kind: sum(x[kind] for x in each) / len(each) for kind in each[0]} if each else {})
    return mean.sure(ONE_KIND) if mean else None


def _stem(word: str) -> str:
    word = re.sub(r"(?<=\w{3})(?:ing|ed|es|(?<!s)s|y)$", "", word.casefold())
    return re.sub(r"(\w)\1$", r"\1", word.removesuffix("e"))
