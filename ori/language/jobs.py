"""The job a person describes, and whether it is work that the business does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

MAX_LENGTH = 300


class Fit(IntEnum):
    OTHER_TRADE = 0
    UNKNOWN = 1
    VAGUE = 2
    LIKELY = 3
    OURS = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(map(_stem, text.split()))


def _stem(word: str) -> str:
    word = re.sub(r"(?:'s|(?<=\w{3})(?:ing|ed|es|(?<!s)s|y))$", "", word.casefold())
    return re.sub(r"(\w)\1$", r"\1", word.removesuffix("e"))


# A business may list any of these, but alone they do not say which trade is wanted.
_TRADES = _words("plumber plumbing electrician electrical hvac handyman technician contractor")
_SYMPTOMS = _words(
    """leak drip flood burst overflow clog block crack stuck noise noisy smell wet water damp
    frozen broken broke dead loose slow"""
)
_WORK = _words(
    """repair fix install installation replace replacement service inspect inspection maintenance
    problem issue trouble kitchen bathroom basement laundry emergency quote estimate work"""
)
_OTHER_TRADES = _words(
    """roof roofer shingle gutter eavestrough chimney siding electrician wiring rewire outlet
    socket breaker chandelier lawn mow landscaping landscaper hedge tree fence deck driveway paving
    snow paint painter drywall carpet flooring hardwood carpenter cabinetry locksmith lock window
    furnace conditioner conditioning ac thermostat duct fridge refrigerator oven microwave dryer
    pest mice rat cockroach wasp raccoon exterminator car truck tire tyre brake engine windshield
    computer laptop printer wifi internet television tv pizza takeout taxi flight hotel haircut
    dentist doctor vet lawyer tax mortgage insurance loan mover seo marketing advertising"""
)
_OTHER_PHRASES = re.compile(
    r"garage door|ceiling fan|light (?:fixture|switch)|pot lights?|electrical (?:panel|work)", re.I
)
OTHER_TRADE_EXAMPLES = [
    "I need my roof repaired.",
    "The lights keep flickering.",
    "I need my grass cut and the garden tidied.",
    "I want some rooms painted.",
    "I'm locked out of my house.",
    "My car won't start.",
    "My phone or computer needs repairing.",
    "There are bugs and animals in the attic.",
    "I need the house cleaned.",
    "I need furniture assembled or moved.",
    "I need a wall, floor or porch built.",
    "I'd like to order some food.",
    "I want to book a table or a room.",
    "I need a medical appointment.",
    "My dog needs grooming.",
    "I'd like to sell you our product.",
]
# What follows these only says where the trouble is: "the pipe by the furnace".
_NEARBY = re.compile(r"\b(?:by|near|beside|behind|under|above|next to|onto|outside) \w+ \w+", re.I)

_CLAUSES = re.compile(
    r"(?<![.?!;,])[.?!;,]+(?: |$)| (?:and|but|so) (?=(?:i|i'm|i'd|we|can|could)\b)", re.I
)
_LEAD_IN = re.compile(
    r"^(?:(?:hi|hello|hey|there|yeah|yes|no(?=,|$| it's| the| my)|oh|um|uh|well|so|and|but|also|"
    r"okay|ok|actually|sorry|because|(?:i'm )?calling (?:because|about)|"
    r"the (?:job|problem|issue) is(?: that)?)(?![\w'])\W*)+",
    re.I,
)
_TRAILING = re.compile(r"(?: (?:at|in|on|and|here|over|i'm|we're|i live|it's)){1,8}$", re.I)
_ACCESS = re.compile(
    r"\b(?:buzzer|buzz|doorbell|lockbox|concierge|(?:gate|door|entry) code|(?:use|to|at) the "
    r"(?:side|back|rear) (?:door|entrance)|key is|(?:have a|the|our|my) dog is|(?:call|ring|phone) "
    r"(?:me )?(?:ahead|first|before|when))\b",
    re.I,
)
_PRONOUNS = {
    "my": "your",
    "our": "your",
    "i": "you",
    "we": "you",
    "me": "you",
    "us": "you",
    "am": "are",
    "i'm": "you're",
    "we're": "you're",
    "i've": "you've",
    "we've": "you've",
    "i'd": "you'd",
    "we'd": "you'd",
}


@dataclass(frozen=True)
class Service:
    name: str
    keywords: tuple[str, ...] = ()


@dataclass(frozen=True)
class Job:
    description: str
    fit: Fit
    service: str = ""


def find_job(text: str, services: Sequence[Service]) -> Job | None:
    """The clauses of `text` that describe work."""
    jobs = [job for clause in clauses(text) if (job := _judge(clause, services))]
    if not jobs:
        return None
    best = max(jobs, key=lambda job: job.fit)
    if best.fit is not Fit.OURS:
        best = next((job for job in jobs if job.fit is Fit.OTHER_TRADE), best)
    told = [job.description for job in jobs if job.fit >= min(best.fit, Fit.LIKELY)]
    return Job(", ".join(told)[:MAX_LENGTH], best.fit, best.service)


def find_access_note(text: str) -> str:
    """What whoever comes should know about getting in: a buzzer, a side door, a dog."""
    return ", ".join(clause for clause in clauses(text) if _ACCESS.search(clause))[:MAX_LENGTH]


def clauses(text: str) -> list[str]:
    parts = _CLAUSES.split(" ".join(text.split()))
    trimmed = (_TRAILING.sub("", _LEAD_IN.sub("", part.strip())) for part in parts)
    return [part for part in trimmed if re.search(r"\w", part)]


def echoed(description: str) -> str:
    """A caller's words turned round to be said back: "my sink" becomes "your sink"."""
    words = [_PRONOUNS.get(word.casefold(), word) for word in description.split()]
    return " ".join([words[0].lower() if words[0].istitle() else words[0], *words[1:]])


def _judge(clause: str, services: Sequence[Service]) -> Job | None:
    said = _stems(clause)
    matched = {
        each.name: {key for key in map(_stems, [each.name, *each.keywords]) if key in said}
        for each in services
    }
    listed = {key.strip() for keys in matched.values() for key in keys}
    telling = listed - _TRADES - _SYMPTOMS - _WORK
    service = max(
        matched,
        key=lambda name: sum(
            len(key) * (1 + 9 * (key.strip() in telling)) for key in matched[name]
        ),
        default="",
    )
    subject = _NEARBY.sub("", clause)
    foreign = (set(_stems(subject).split()) & _OTHER_TRADES) - listed
    words = set(said.split())
    if telling:
        return Job(clause, Fit.OURS, service)
    if services and (foreign or _OTHER_PHRASES.search(subject)) and not listed & _TRADES:
        return Job(clause, Fit.OTHER_TRADE)
    if listed & _SYMPTOMS or (not services and words & (_SYMPTOMS | _OTHER_TRADES)):
        return Job(clause, Fit.LIKELY, service)
    if words & _SYMPTOMS:
        return Job(clause, Fit.UNKNOWN)
    return Job(clause, Fit.VAGUE) if listed or words & _TRADES else None


def _stems(text: str) -> str:
    """Stems between spaces, so that one phrase is found in another by whole words."""
    words = re.findall(r"[\w']+", text)
    return f" {' '.join(map(_stem, words))} "
