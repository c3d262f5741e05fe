"""Which words describe the job, and whether it is work that the business does."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ori.booking.business import Booking, Business, Service
from ori.booking.details import UNCLEAR, Fit, Job
from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import Cue, Reason
from ori.dialogue.readers import starts
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.clauses import PLEASANTRIES, Clause, verbatim, without
from ori.dialogue.readers.services import (
    NO_SERVICE,
    apart,
    named_service,
    rival_of,
    service_for,
    service_odds,
    stems,
)
from ori.dialogue.readers.utterance import Utterance, Value
from ori.dialogue.state import ABOUT_JOB, REVIEWING, Goal, Phase, State
from ori.language.places.addresses import Address, find_address
from ori.language.places.sounds import with_known_words

SURE_OF_TRADE = 0.75
SURE_OF_A_SYMPTOM = 0.7
LIKELY_OURS = 0.4
# A firm in one of these often does some of the others, so such a job is a lead and no refusal.
NEIGHBOURS = (
    {"plumbing", "heating", "gas_fitting", "appliances"},
    {"electrical", "heating", "appliances"},
    {"roofing", "building", "gardening"},
    {"medical", "dental"},
)
SURE_OF_TWO = 0.8
# Fitted weights of the wording and of the gap between two halves, and what they must add up to.
WORDED, GAP, TWO_JOBS = 0.8, 8.6, 6.6
MOST_CUTS = 6
MAYBE_ESTIMATED = 0.1
# The odds of no service, below which a clause names one whatever else it sounds like.
SURELY_A_SERVICE = 0.05
_BETWEEN_JOBS = re.compile(r"[.;,]? (?:(?:and )?(?:also|plus|then)|and|as well as),? |[.;,] ", re.I)
_CORRECTS = re.compile(r"^\W*(?:no|actually|sorry)\b|\b(?:instead|i mean|not the)\b", re.I)
_ADDS = re.compile(r"\b(?:also|too|as well|plus|another)\b", re.I)
_DENIES = re.compile(r"(?:no,? )?(?:it's |it is )?not (?:the|my|a)\b", re.I)
# What led up to an address that a parser has taken out.
_DANGLING = re.compile(
    r"(?: and)?(?: (?:i'm|we're|i live|it's)(?: over)?)?(?: (?:over at|at|in|on))?$", re.I
)


def read(said: Utterance, text: str, clauses: Sequence[Clause]) -> list[Clause]:
    """Returns the clauses that describe the work and do nothing else."""
    state = said.state
    is_about_work = said.reason in (None, Reason.JOB, Reason.QUOTE)
    if not is_about_work or state.goal in (Goal.MESSAGE, Goal.CANCEL):
        return []
    told = _describing(said, clauses)
    description = _tidied(verbatim(text, clauses, told), said)
    only_asks = all(x.kind == Cue.BOOK and not _tells_of_work(x, state, True) for x in told)
    if not description or (only_asks and state.business.books_calls):
        return []
    job = Job(description, Fit.VAGUE) if only_asks else _judged_as_heard(description, state)
    if said.reason is Reason.QUOTE:
        job = _as_quoted(job, said.text, state.business)
    is_symptom = job.service or any(x.odds["problem"] >= SURE_OF_A_SYMPTOM for x in told)
    if job.trade == "medical" and not is_symptom:
        job = replace(job, fit=Fit.VAGUE)  # Any mention of a doctor sounds medical.
    plain = [x for x in told if x.odds["problem"] >= 0.5 or _names_a_service(x, state)]
    if 0 < len(plain) < len(told):
        job = replace(job, gist=_tidied(verbatim(text, clauses, plain), said))
    corrects = _CORRECTS.search(said.text) and not _ADDS.search(said.text)
    first, second = (job, None) if corrects else _as_two(job, state)
    if first:
        replaces = bool(corrects and job.service)
        said.add(c.SetJob(first, replaces, reader=Reader.LEARNED, words=first.description))
    if second:
        said.add(c.AddJob(second, Address(), reader=Reader.LEARNED, words=second.description))
    if job.is_ours or job.fit is Fit.OTHER_TRADE or said.has(c.Urgent):
        starts.settle_on_job(said)
    return [
        each
        for each in told
        if each.kind not in (Cue.BOOK, Cue.HAS_QUOTE) and not _also_asks(each, said)
    ]


def _as_quoted(job: Job, text: str, business: Business) -> Job:
    """Someone who wants a price likelier means the replacement than the repair."""
    odds = service_odds(text, business.services)
    estimated = [each.name for each in business.services if each.booking is Booking.ESTIMATE]
    name = max(estimated, key=odds.__getitem__, default=NO_SERVICE)
    if not name or business.booking_of(job) is not Booking.BOOK or odds[name] < MAYBE_ESTIMATED:
        return job
    rival = job.service if odds[name] < 0.5 else NO_SERVICE
    return replace(job, fit=Fit.OURS, service=name, rival=rival)


def _as_two(job: Job, state: State) -> tuple[Job | None, Job | None]:
    """The first job and a second one, where one fault is not merely described twice."""
    known, text, services = state.details.job, job.description, state.business.services
    if not job.service:
        return job, None
    if known and known.service:
        is_repeated = text.casefold() in known.description.casefold()
        both = f"{known.in_brief}, and also {text}"
        is_second = not is_repeated and _are_two(both, apart(known.in_brief, text, services))
        return (None, job) if is_second else (job, None)
    cuts = [(text[: cut.start()], text[cut.end() :]) for cut in _BETWEEN_JOBS.finditer(text)]
    gaps = {cut: apart(*cut, services) for cut in cuts[-MOST_CUTS:] if all(" " in x for x in cut)}
    if not (gaps and _are_two(text, max(gaps.values()))):
        return job, None
    first, second = (judge(half, services) for half in max(gaps, key=gaps.__getitem__))
    is_whole = all(
        each.service and _is_plain(each.description, services) for each in (first, second)
    )
    return (replace(first, rival=""), replace(second, rival="")) if is_whole else (job, None)


def _are_two(text: str, gap: float) -> bool:
    """By how they are joined, and the odds that the two halves want different services."""
    worded = classify(Topic.JOBS, text)["two"]
    if worded >= SURE_OF_TWO:
        return True
    return WORDED * math.log(worded / (1 - worded)) + GAP * gap >= TWO_JOBS


def read_second(said: Utterance, text: str) -> str:
    """Two addresses in one breath are two jobs. Returns the words about the first."""
    business = said.state.business
    if said.state.phase not in ABOUT_JOB or not business.makes_visits:
        return text
    if len(clauses := said.clauses_in(text)) < 2:
        return text
    found = [(each, find_address(each.text, towns=business.towns)) for each in clauses]
    doors = [(each, at) for each, at in found if at and at.address.number and at.address.street]
    if len(doors) != 2 or doors[0][1].address.street == doors[1][1].address.street:
        return text
    clause, mention = doors[1]
    job = judge(_DANGLING.sub("", mention.rest.strip(" ,")), business.services)
    if not job.is_ours:
        return text
    said.add(c.AddJob(job, mention.address, reader=Reader.PARSER, words=clause.text))
    return without(text, [clause])


def judge(description: str, services: Sequence[Service]) -> Job:
    """By the keywords of the business's services, and by the trade that the words sound like."""
    odds = classify(Topic.TRADE, description)
    trade, ours = odds.best, trades_of(tuple(services))
    related = ours.union(*(group for group in NEIGHBOURS if group & ours))
    name, keywords = service_for(description, services), named_service(description, services)[1]
    service = next((each for each in services if each.name == name), None)
    is_declined = service and service.booking is Booking.DECLINE
    if service and (is_declined or not _is_foreign(description, related, keywords)):
        fit = Fit.OTHER_TRADE if is_declined else Fit.OURS
        return Job(description, fit, name, trade, rival=rival_of(service, description, services))
    if trade == UNCLEAR:
        return Job(description, Fit.VAGUE, trade=trade)
    if not services or odds.of(*ours) >= LIKELY_OURS:
        return Job(description, Fit.LIKELY, trade=trade)
    if _is_foreign(description, related):
        return Job(description, Fit.OTHER_TRADE, trade=trade)
    return Job(description, Fit.UNKNOWN, trade=odds.sure(LIKELY_OURS) or UNCLEAR)


@lru_cache(maxsize=256)
def trades_of(services: tuple[Service, ...]) -> frozenset[str]:
    offered = (each for each in services if each.booking is not Booking.DECLINE)
    listed = (" ".join([each.name, *each.keywords, *each.examples]) for each in offered)
    return frozenset(classify(Topic.TRADE, words).best for words in listed) - {UNCLEAR}


def _tidied(words: str, said: Utterance) -> str:
    """Without the "at" that led to an address, but with the "on" of "it won't come on"."""
    led_to_a_value = said.has(Value) and not re.search(rf"{re.escape(words)}[,.!?]", said.text)
    return _DANGLING.sub("", words) if led_to_a_value else words


def _also_asks(clause: Clause, said: Utterance) -> bool:
    return bool(clause.subject) and (clause.is_question or said.reason is Reason.QUOTE)


def _describing(said: Utterance, clauses: Sequence[Clause]) -> list[Clause]:
    state = said.state
    is_first_news = said.has(c.Urgent) and not state.details.job
    is_asked = bool(said.reason) or is_first_news or state.phase is Phase.JOB
    told = [each for each in clauses if _tells_of_work(each, state, is_asked)]
    if not told:
        return [x for x in clauses if is_asked and x.kind in (None, "chatter", Cue.BOOK)]
    if is_asked:  # What follows a fault is mostly its story, which is theirs to tell.
        story = clauses[clauses.index(told[0]) :]
        told = [each for each in story if each in told or _goes_on(each)]
    return [each for each in told if not _DENIES.match(each.text)] or told


def _goes_on(clause: Clause) -> bool:
    """As "I'd like it snaked" does, though "can you come out" does not."""
    says_what = clause.kind == Cue.BOOK and clause.odds["problem"] > 0.05
    return says_what or clause.kind in (None, "chatter")


def _tells_of_work(clause: Clause, state: State, is_asked: bool) -> bool:
    """The less that Ori is expecting a job, the plainer it has to be."""
    chance = clause.odds["problem"]
    is_named = _names_a_service(clause, state)
    if is_asked:
        return chance >= 0.3 or (is_named and clause.kind not in PLEASANTRIES)
    if state.phase in (*REVIEWING, *ABOUT_JOB):
        is_sure = chance >= 0.5 and state.phase not in REVIEWING
        return is_sure or (is_named and clause.kind in (None, "problem", "detail"))
    return chance >= 0.6 and (is_named or len(clause.text.split()) > 3)


def _names_a_service(clause: Clause, state: State) -> bool:
    return _is_plain(clause.text, state.business.services, SURELY_A_SERVICE)


def _is_plain(text: str, services: Sequence[Service], doubt: float = 0.2) -> bool:
    return service_odds(text, services)[NO_SERVICE] < doubt or bool(
        named_service(text, services)[0]
    )


def _judged_as_heard(description: str, state: State) -> Job:
    """A misheard keyword may say whose job it is, but the words are kept as they were heard."""
    services = state.business.services
    job = judge(description, services)
    is_unplaced = job.fit is Fit.UNKNOWN or (state.phase is Phase.JOB and job.fit is not Fit.OURS)
    if state.line.is_spoken and is_unplaced:
        keywords = [word for service in services for word in service.keywords]
        mended = judge(with_known_words(description, keywords), services)
        return replace(mended, description=description) if mended.fit is Fit.OURS else job
    return job


def _is_foreign(text: str, related: frozenset[str], keywords: set[str] | None = None) -> bool:
    """A plumber lists "leak", but "my roof is leaking" is a roofer's even without that word."""
    besides = " ".join(x for x in text.split() if stems(x).strip() not in (keywords or ()))
    trades = (classify(Topic.TRADE, words).sure(SURE_OF_TRADE) for words in (text, besides))
    return all(trade not in (None, UNCLEAR, *related) for trade in trades)
