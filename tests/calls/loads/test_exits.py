"""Every way a call can end, from dialling to what the round does next."""

from datetime import timedelta

import pytest

from calls.conversation import records
from calls.conversation.turns import replay
from calls.loads.rounds import start_round
from calls.models import Call
from calls.negotiation import lines
from calls.negotiation.state import Outcome
from calls.voice.dispatch import CannotTakeOver, take_over
from ori.dialogue.events import Silence, TimeUp
from ori.dialogue.outcomes import Next
from ori.language.hinglish import hear_rate
from outreach.compliance.consent import suppressed
from tests.calls.loads.talking import NOON
from tests.calls.telephony.conftest import dispatched, verbs
from tests.standins.chat import ChatServer

RETRY, TOMORROW = NOON + timedelta(minutes=30), NOON + timedelta(hours=23)

# The transporter's answers, and when Ori rings next.
EXITS = {
    Outcome.AGREED: ({}, None),
    Outcome.ESCALATED: ({"offer": "Nahi itne mein nahi hoga"}, None),
    Outcome.CALLBACK: ({"truck": "Abhi busy hoon baad mein phone karna"}, TOMORROW),
    Outcome.DEFERRED: ({"rate": "Main pooch ke batata hoon"}, None),
    Outcome.NO_TRUCK: ({"truck": "Gaadi nahi hai"}, None),
    Outcome.DECLINED: ({"truck": "Humein interest nahi hai"}, None),
    Outcome.WRONG_NUMBER: ({"truck": "Galat number hai"}, None),
    Outcome.VOICEMAIL: ({"truck": "Please leave a message after the tone"}, RETRY),
    Outcome.SCREENED: ({"truck": "Please say your name and why you're calling"}, RETRY),
    Outcome.DO_NOT_CALL: ({"truck": "Dobara phone mat karna"}, None),
    Outcome.ABUSE: ({"truck": "Saale kamine"}, None),
    Outcome.WANTS_PERSON: ({"truck": "Kisi insaan se baat karao"}, None),
    Outcome.NOT_UNDERSTOOD: ({"rate": "Mausam baingan chappal"}, None),
    Outcome.SILENT: ({"truck": Silence()}, RETRY),
    Outcome.OUT_OF_TIME: ({"rate": TimeUp()}, None),
}


def test_every_goodbye_has_a_scenario():
    assert set(EXITS) == set(lines.GOODBYES) == set(Outcome) - {Outcome.HUNG_UP}


@pytest.mark.parametrize("outcome", EXITS)
def test_ori_says_its_goodbye_and_hangs_up(phone, outcome):
    answers, next_call_at = EXITS[outcome]
    last = phone.pick_up().talk(**answers).replies[-1]
    call = phone.call

    assert last.text.endswith(lines.GOODBYES[outcome].format(business=call.tenant.name))
    assert last.next is Next.HANG_UP
    assert verbs(phone.post(phone.after_stream)) == ["Hangup"]
    assert call.disposition == call.negotiation.outcome == outcome
    assert call.negotiation.next_call_at == next_call_at
    assert call.negotiation.confirmed is (outcome is Outcome.AGREED)
    assert suppressed(call.tenant, call.caller_number) is (outcome is Outcome.DO_NOT_CALL)
    promised = outcome in (Outcome.ESCALATED, Outcome.WANTS_PERSON, Outcome.NOT_UNDERSTOOD)
    assert len(dispatched()) == promised
    assert replay(call)[-1].state == records.load_state(call.state, freight=True)


def test_an_agreed_rate_stands_with_its_terms(phone):
    quote = phone.pick_up().talk().call.negotiation
    assert quote.per_trip == 42_000
    terms = [quote.terms[name] for name in ("tolls_included", "gst_included", "advance_percent")]
    assert terms == [True, False, 50]


def test_an_escalation_carries_their_best_quote(phone):
    phone.pick_up().talk(**EXITS[Outcome.ESCALATED][0])
    assert "Arora (+919876543210)" in dispatched()[0].body
    assert "Rs 50,000" in dispatched()[0].body


def test_a_machine_that_twilio_detects_gets_a_message_with_no_rate(phone):
    (message,) = phone.pick_up("machine_end_beep").replies
    assert message.next is Next.HANG_UP and hear_rate(message.text).rupees is None
    assert [turn.said for turn in phone.call.turns.all() if turn.said] == [message.text]
    assert phone.call.negotiation.next_call_at == RETRY


def test_a_hang_up_keeps_the_quote_and_the_retry_resumes(phone, dial):
    phone.pick_up().say("Haan gaadi hai").say("Pachaas hazaar").hang_up()
    quote = phone.call.negotiation
    assert (quote.outcome, quote.per_trip, quote.confirmed) == ("hung_up", 50_000, False)
    (again,) = dial(RETRY)
    assert again.pick_up().replies[0].rule == "resumed"
    offer = again.say("Pachaas hazaar").replies[-1]
    assert hear_rate(offer.text).rupees == 42_000


def test_a_deferral_is_not_rung_again_but_may_ring_back(phone, load, transporters):
    phone.pick_up().talk(**EXITS[Outcome.DEFERRED][0])
    assert start_round(load, transporters[:1], now=NOON) == []
    idle = phone.ring_back().hang_up()
    assert lines.RANG_BACK in idle.replies[0].text
    assert (idle.call.negotiation.outcome, idle.call.negotiation.next_call_at) == ("deferred", None)


def test_a_ring_back_resumes_and_replaces_the_planned_retry(phone):
    phone.rings_out()
    quote = phone.ring_back().talk().call.negotiation
    assert (quote.per_trip, quote.confirmed, quote.next_call_at) == (42_000, True, None)


def test_a_ring_back_that_crosses_oris_call_is_not_undone_by_it(phone):
    phone.ring_back().talk()
    phone.rings_out("busy")
    assert (phone.call.negotiation.outcome, phone.call.negotiation.next_call_at) == ("agreed", None)


def test_a_wrong_number_that_rings_back_reaches_reception(phone):
    phone.pick_up().say("Galat number hai")
    assert not phone.ring_back().call.is_freight


def test_a_lying_model_is_refused_and_the_ladder_is_kept(phone):
    Call.objects.update(lying_model=True)
    call = phone.pick_up().talk().call
    assert any(turn.refusals for turn in call.turns.all())
    assert {hear_rate(each.text).rupees for each in phone.replies} == {None, 40_000, 42_000}


def test_a_chat_model_words_an_offer_and_sees_no_figure(phone, settings):
    with ChatServer(*["जी, {rate} में चलेगा?"] * 9) as model:
        settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = model.url, "any"
        phone.pick_up().talk()
    assert "जी, चालीस हज़ार रुपये में चलेगा?" in [each.text for each in phone.replies]
    shown = str([each.body["messages"] for each in model.requests]).lower()
    assert not any(figure in shown for figure in ["000", "pachaas", "चालीस", "बयालीस"])


def test_a_freight_call_cannot_be_taken_over(phone):
    with pytest.raises(CannotTakeOver, match="freight"):
        take_over(phone.pick_up().call)
