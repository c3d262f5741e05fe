"""Who answers a typed message: the business's settings, its documents or the receptionist."""

import re
from copy import deepcopy

from django.utils import timezone

from calls.embed import reception
from calls.embed.library import look_up
from calls.embed.models import Visit
from calls.embed.passes import Guest
from calls.embed.traces import Maker, Trace
from calls.embed.transcripts import in_writing, transcribe
from calls.host import records
from calls.host.interpreter import nearest_intent
from calls.models import Call
from calls.reception import asides, cues, lines
from calls.reception.events import Said
from calls.reception.reading import Reading, asks_for_work, read
from calls.reception.state import Caller, Line, Phase, State
from calls.reception.turn import Turn
from calls.studio import own_calls
from ori.language.addresses import match_town
from ori.language.intents import Intent
from ori.language.jobs import Fit, find_job
from tenants.profile import business_of

ERRANDS = {Intent.PERSON, Intent.MESSAGE}
ABOUT_A_VISIT = {Intent.BOOK, Intent.MOVE, Intent.CANCEL, Intent.CHECK_VISIT}
IN_SETTINGS = {Intent.HOURS, Intent.AREA, Intent.SERVICES, Intent.DURATION, Intent.ROBOT}
BOOKING = re.compile(r"\b(?:book|booking|appointment|schedule)\b", re.I)
STATEMENT = re.compile(r"[^.!?]+[.!]")
COVERAGE = re.compile(r"\byou (?:cover|serve|service|come to|go to|work in) ([^?.!,]+)\W*$", re.I)
FOR_THE_RECEPTIONIST = "", Trace(maker=Maker.RECEPTIONIST)

OFFER = "I can book a visit, or pass a message to the team."
NOT_FOUND = f"I couldn't find an answer to that. {OFFER}"
TIMED_OUT = "That booking or message timed out before it was finished. Please start it again."
PLEASANTRIES = {
    r"(hi|hello|hey|good (morning|afternoon|evening))( there| ori)?": "Hello. How can I help?",
    r"((ok|okay|great|no)\W+)?(thanks|thank you)( so much| very much| a lot)?": "You're welcome.",
    r"bye|goodbye": "Goodbye.",
}


def reply_to(guest: Guest, text: str) -> None:
    """Add the message and its answer to the conversation. Raises Capped."""
    visit, now = guest.visit(), timezone.now()
    call = reception.live_typed_call(visit)
    state = (
        records.load_state(call.state)
        if call and call.state
        else State(business_of(visit.tenant, now), Caller(), Line())
    )
    turn = Turn(deepcopy(state), now.astimezone(visit.tenant.zone))
    reading = read(Said(text), state, turn.now)
    answer, trace = _aside(visit, state, reading) if call else _opening(visit, turn, reading)
    if answer:
        visit.exchanges.create(
            tenant=visit.tenant, asked=text, answer=answer, trace=trace.model_dump(mode="json")
        )
        return
    if call is None:
        call = reception.open_call(guest, Call.Channel.TYPED)
    if not call.state:
        own_calls.greet(call)
    own_calls.type_line(call, text)
    transcribe(visit, call)
    if trace.search:
        _add_search(visit, text, trace)


def _aside(visit: Visit, state: State, reading: Reading) -> tuple[str, Trace]:
    """Mid-booking, only a bare question that the documents answer is kept from the receptionist."""
    is_bare = reading.question == reading.text and reading.intents <= {Intent.PRICE}
    if not is_bare or _is_alarming(reading) or state.phase is Phase.MESSAGE:
        return FOR_THE_RECEPTIONIST
    return look_up(visit, reading.text)


def _opening(visit: Visit, turn: Turn, reading: Reading) -> tuple[str, Trace]:
    """With no answer, it is for the receptionist."""
    text = reading.text
    if _is_alarming(reading) or reading.intents & ERRANDS:
        return FOR_THE_RECEPTIONIST
    for pattern, line in PLEASANTRIES.items():
        if re.fullmatch(rf"(?:{pattern})\W*", text, re.I):
            return line, Trace(maker=Maker.SCRIPT)
    has_job = reading.job is not None and reading.job.fit is not Fit.UNKNOWN
    wants_work = has_job or bool(reading.intents & ABOUT_A_VISIT)
    # "Is copper pipe better?" names a job, but the documents may know.
    if wants_work and _is_request(text) and Intent.PRICE not in reading.intents:
        return FOR_THE_RECEPTIONIST
    if stated := _from_settings(turn, reading):
        return stated, Trace(maker=Maker.SETTINGS)
    answer, trace = look_up(visit, text)
    is_errand = reading.intents & ABOUT_A_VISIT or BOOKING.search(text)
    is_job = has_job and (_is_request(text) or _tells_of_a_job(text, turn.state))
    if answer or is_errand or is_job or nearest_intent(text) in ERRANDS:
        return answer, trace
    if Intent.PRICE in reading.intents:
        return f"{lines.NO_PRICES} {OFFER}", trace
    return TIMED_OUT if _was_cut_short(visit) else NOT_FOUND, trace


def _add_search(visit: Visit, text: str, searched: Trace) -> None:
    """The documents were tried first. They had no answer, but a model may have seen the words."""
    if exchange := visit.exchanges.filter(turn__isnull=False, asked=text).last():
        trace = Trace(**exchange.trace)
        trace.search, trace.model_saw = searched.search, searched.model_saw + trace.model_saw
        exchange.trace = trace.model_dump(mode="json")
        exchange.save(update_fields=["trace"])


def _is_request(text: str) -> bool:
    """Unlike a recogniser's, a typed question mark can be trusted."""
    return bool(cues.ASKS_FOR_WORK.search(text)) if text.endswith("?") else asks_for_work(text)


def _tells_of_a_job(text: str, state: State) -> bool:
    """Apart from its questions, as in "My tap is leaking. Any chance today?"."""
    job = find_job("".join(STATEMENT.findall(text)), state.business.services)
    return job is not None and job.fit is not Fit.UNKNOWN


def _is_alarming(reading: Reading) -> bool:
    return reading.hazard is not None or reading.urgent


def _from_settings(turn: Turn, reading: Reading) -> str:
    asked_about = COVERAGE.search(reading.text)
    if asked_about and (town := match_town(asked_about[1], turn.state.business.towns)):
        return lines.COVERED.format(town=town)
    if reading.intents & IN_SETTINGS:
        asides.answer(turn, reading)
    known = (each.text for each in turn.state.unsaid if each.text != lines.DO_NOT_KNOW)
    return in_writing(" ".join(known))


def _was_cut_short(visit: Visit) -> bool:
    """Whether the last thing shown was a question from a call that has since been swept up."""
    last = visit.exchanges.select_related("turn__call").last()
    if last is None or last.turn is None or last.turn.asking == "other":
        return False
    call = last.turn.call
    limit_s = 60 * visit.tenant.max_call_minutes
    return (
        call.ended_at is not None and (call.ended_at - call.started_at).total_seconds() >= limit_s
    )
