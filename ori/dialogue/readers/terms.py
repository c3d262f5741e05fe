"""What is said to the business's own terms: its call-out fee, services and own questions."""

import re

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import Cue, Subject, Trouble
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.consent import Consent, hear_consent
from ori.dialogue.readers.services import NO_SERVICE, service_odds, stems
from ori.dialogue.readers.urgency import hear_concern
from ori.dialogue.readers.utterance import Utterance

SURE = 0.6
BEYOND_DOUBT = 0.85
# How many times likelier an answer must make the other service.
CLEARLY = 2
_PLACE = re.compile(r"(?:\S+ ){0,3}(?:(?P<first>first|former)|second|latter)(?: \S+){0,2}\W*", re.I)
_NEITHER = re.compile(r"(?:\S+ )?(?:neither|none)(?: \S+){0,2}\W*", re.I)
# Anything else is taken as the answer, since an owner may ask anything.
_NO_ANSWER = ("person", Cue.REPEAT, Cue.WAIT, Cue.GOODBYE, Cue.GIVE_UP)


def read_urgent_phrase(said: Utterance) -> None:
    words = stems(said.text)
    is_said = any(stems(each) in words for each in said.state.business.urgent_phrases)
    if is_said and not any(isinstance(x, c.Urgent) and x.is_sure for x in said.commands):
        said.add(c.Urgent(Trouble.PRESSING, reader=Reader.PARSER, words=said.text))


def read_fee(said: Utterance) -> bool:
    """True if it is a refusal, whose reasons are for the notes and start nothing."""
    stance = classify(Topic.FEE, said.text).sure(SURE)
    if stance == "refuses":
        said.add(c.No(reader=Reader.LEARNED, words=said.text))
        said.add(c.Leftover(reader=Reader.LEARNED, words=f'Said: "{said.text}"'))
    elif stance == "accepts":
        said.add(c.Yes(reader=Reader.LEARNED, words=said.text))
    return stance == "refuses"


def read_waiting(said: Utterance) -> bool:
    """True if it answers "Can it wait?". Anything short of a yes is a no."""
    can_wait = classify(Topic.WAITING, said.text)["can_wait"] >= SURE
    if not can_wait and _is_no_answer(said):
        return False
    if can_wait:
        said.commands = [x for x in said.commands if not isinstance(x, c.Urgent)]
    said.add((c.Yes if can_wait else c.No)(reader=Reader.LEARNED, words=said.text))
    return True


def read_reply(said: Utterance) -> bool:
    """True if it is the answer, which no parser may take for a time or an address."""
    if _is_no_answer(said):
        return False
    said.add(c.Reply(reader=Reader.PARSER, words=said.text))
    # A bare yes to "Can you smell gas?" names no danger of its own.
    hazard = hear_concern(said.state.own_question).hazard
    if hazard and hear_consent(said.text.split()[0]) is Consent.YES:
        said.add(c.Danger(hazard, reader=Reader.LEARNED, words=said.text, is_sure=False))
    return True


def read_service(said: Utterance) -> bool:
    """True if it answers "Is that this, or that?". Whoever cannot say gets the likelier one."""
    state, job = said.state, said.state.details.job
    if not (job and job.rival) or _is_no_answer(said):
        return False
    odds = service_odds(said.text, state.business.services)
    if place := _PLACE.fullmatch(said.text):
        name = state.services_in_question[0 if place["first"] else 1].name
    elif _NEITHER.fullmatch(said.text):
        name = NO_SERVICE
    else:
        is_rival = odds[job.rival] > CLEARLY * odds[job.service]
        name = odds.sure(BEYOND_DOUBT) or (job.rival if is_rival else job.service)
    said.add(c.ChooseService(name, reader=Reader.LEARNED, words=said.text))
    said.add(c.Leftover(reader=Reader.LEARNED, words=f'Said: "{said.text}"'))
    return True


def _is_no_answer(said: Utterance) -> bool:
    clauses = said.clauses_in(said.text)
    steers = any(each.odds.of(*_NO_ANSWER) >= BEYOND_DOUBT for each in clauses)
    return steers or all(x.is_question and x.odds.of(*Subject) >= BEYOND_DOUBT for x in clauses)
