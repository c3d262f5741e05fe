"""Who answers a typed message: the business's settings, its documents or the receptionist."""

from django.utils import timezone

from calls.conversation import records
from calls.models import Call, Visit
from calls.studio import own_calls
from calls.widget import reception
from calls.widget.documents import OFFER, look_up
from calls.widget.passes import Guest
from calls.widget.traces import Maker, Trace
from calls.widget.transcripts import transcribe
from ori.dialogue import lines
from ori.dialogue.events import Said
from ori.dialogue.flows.questions import known_answer
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Cue, Reason, Subject
from ori.dialogue.readers.clauses import is_question
from ori.dialogue.readers.reading import Sources, read
from ori.dialogue.state import Caller, Line, Phase, State
from ori.dialogue.trust import Understood, weigh
from tenants.business.lessons import lessons_of
from tenants.business.profile import business_of

FOR_THE_RECEPTIONIST = "", Trace(maker=Maker.RECEPTIONIST)

NOT_FOUND = f"I couldn't find an answer to that. {OFFER}"
TIMED_OUT = "That booking or message timed out before it was finished. Please start it again."
PLEASANTRIES = {
    Cue.GREETING: "Hello. How can I help?",
    Cue.THANKS: lines.YOU_ARE_WELCOME,
    Cue.GOODBYE: "Goodbye.",
}


def reply_to(guest: Guest, text: str) -> None:
    """Add the message and its answer to the conversation. Raises Capped."""
    visit, now = guest.visit(), timezone.now()
    call = reception.live_typed_call(visit)
    state = (
        records.load_state(call.state)
        if call and call.state
        else State(business_of(visit.tenant, now), Caller(), Line(is_written=True))
    )
    said = read(Said(text), state, now, Sources(lessons_of(visit.tenant)))
    heard = weigh(text, said.commands, heard_to_end=True)
    turn = Turn(state, now.astimezone(visit.tenant.zone))
    answer, trace = _aside(visit, state, heard) if call else _opening(visit, turn, heard)
    if answer:
        visit.exchanges.create(
            tenant=visit.tenant, asked=text, answer=answer, trace=trace.model_dump(mode="json")
        )
        return
    if call is None:
        call = reception.open_call(guest, Call.Channel.TYPED)
    if not call.state:
        own_calls.greet(call, written=True)
    own_calls.type_line(call, text)
    transcribe(visit, call)
    if trace.search:
        _add_search(visit, text, trace)


def _aside(visit: Visit, state: State, heard: Understood) -> tuple[str, Trace]:
    """Mid-booking, only a bare question that the documents answer is kept from the receptionist."""
    in_documents = (Subject.PRICE, Subject.FEE, Subject.OTHER)
    is_bare = heard.questions and not (heard.has_values or heard.yes or heard.no or heard.cues)
    is_plain = all(each.subject in in_documents for each in heard.questions)
    if not (is_bare and is_plain) or _needs_a_flow(heard) or state.phase is Phase.MESSAGE:
        return FOR_THE_RECEPTIONIST
    return look_up(visit, heard.text)


def _opening(visit: Visit, turn: Turn, heard: Understood) -> tuple[str, Trace]:
    """With no answer, it is for the receptionist."""
    if heard.reasons == [Reason.BILLING] and is_question(heard.text) and not heard.hazard:
        return look_up(visit, heard.text)
    if _needs_a_flow(heard):
        return FOR_THE_RECEPTIONIST
    if not (heard.questions or heard.leftover or heard.guess):
        for cue in PLEASANTRIES.keys() & heard.cues:
            return PLEASANTRIES[cue], Trace(maker=Maker.SCRIPT)
    stated = [known_answer(turn, question, heard) for question in heard.questions]
    if stated and all(stated):
        return " ".join(dict.fromkeys(stated)), Trace(maker=Maker.SETTINGS)
    goes_on = heard.wants(Reason.QUOTE) or bool(heard.guess and not heard.questions)
    answer, trace = look_up(visit, heard.text, is_last_try=bool(heard.questions) and not goes_on)
    if answer or goes_on:
        return answer, trace
    if any(each.subject in (Subject.PRICE, Subject.FEE) for each in heard.questions):
        return f"{lines.NO_PRICES} {OFFER}", trace
    return TIMED_OUT if _was_cut_short(visit) else NOT_FOUND, trace


def _needs_a_flow(heard: Understood) -> bool:
    is_alarming = heard.hazard or heard.suspected or heard.trouble
    return bool(is_alarming or heard.language or {*heard.reasons} - {Reason.QUESTION, Reason.QUOTE})


def _add_search(visit: Visit, text: str, searched: Trace) -> None:
    """The documents were tried first. They had no answer, but a model may have seen the words."""
    if exchange := visit.exchanges.filter(turn__isnull=False, asked=text).last():
        trace = Trace(**exchange.trace)
        trace.search, trace.model_saw = searched.search, searched.model_saw + trace.model_saw
        exchange.trace = trace.model_dump(mode="json")
        exchange.save(update_fields=["trace"])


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
