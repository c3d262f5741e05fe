"""What is said to the business's own terms: its call-out fee, and its questions about a job."""

from ori.dialogue import commands as c
from ori.dialogue.commands import Reader
from ori.dialogue.meanings import Cue, Subject, Trouble
from ori.dialogue.readers.classifier import Topic, classify
from ori.dialogue.readers.consent import Consent, hear_consent
from ori.dialogue.readers.services import stems
from ori.dialogue.readers.urgency import hear_concern
from ori.dialogue.readers.utterance import Utterance

SURE = 0.6
BEYOND_DOUBT = 0.85
# Anything else is taken as the answer, since an owner may ask anything.
_NO_ANSWER = ("person", Cue.REPEAT, Cue.WAIT, Cue.GOODBYE, Cue.GIVE_UP)


def read_urgent_phrase(said: Utterance) -> None:
    words = stems(said.text)
    is_said = any(stems(each) in words for each in said.state.business.urgent_phrases)
    if is_said and not said.has(c.Urgent):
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


def read_reply(said: Utterance) -> bool:
    """True if it is the answer, which no parser may take for a time or an address."""
    clauses = said.clauses_in(said.text)
    steers = any(each.odds.of(*_NO_ANSWER) >= BEYOND_DOUBT for each in clauses)
    asks = (x.is_question and x.odds.of(*Subject) >= BEYOND_DOUBT for x in clauses)
    if steers or all(asks):
        return False
    said.add(c.Reply(reader=Reader.PARSER, words=said.text))
    # A bare yes to "Can you smell gas?" names no danger of its own.
    hazard = hear_concern(said.state.own_question).hazard
    if hazard and hear_consent(said.text.split()[0]) is Consent.YES:
        said.add(c.Danger(hazard, reader=Reader.LEARNED, words=said.text, is_sure=False))
    return True
