from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.loads import awards
from calls.loads.hours import INDIA, next_opening
from calls.loads.lanes import ladder_for
from calls.loads.rounds import CannotStart, start_round, stop_round
from calls.models import Call, CallingRules, Load, Negotiation, PastRate, SpeechService, Transporter
from calls.telephony.dialling import dial_everyone_due
from calls.voice import slots
from calls.voice.watchdog import end_dead_calls
from outreach.compliance.consent import opt_out
from outreach.models import Message
from tenants.business.spend import spent_today
from tests.calls.loads.talking import NOON
from tests.calls.telephony.conftest import dispatched, verbs


def later(minutes):
    return NOON + timedelta(minutes=minutes)


@given(st.datetimes(datetime(2027, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)))  # noqa: DTZ001
def test_the_next_opening_is_the_first_moment_within_calling_hours(moment):
    opening = next_opening(CallingRules(), moment)
    assert time(10) <= opening.astimezone(INDIA).time() < time(21)
    assert timedelta() <= opening - moment <= timedelta(hours=13)
    assert (opening == moment) is (time(10) <= moment.astimezone(INDIA).time() < time(21))


def test_a_round_rings_a_few_at_once_and_nobody_twice(load, transporters, dial):
    start_round(load, transporters, now=NOON)
    assert start_round(load, transporters, now=NOON) == []
    first, second = dial()
    assert first.placed["MachineDetection"] == "DetectMessageEnd"
    assert dial() == []
    first.rings_out()
    (third,) = dial()
    assert [each.placed["To"] for each in (first, second, third)] == [t.phone for t in transporters]


def test_nobody_is_rung_at_night_however_late_the_sweep_runs(load, transporters, dial, twilio):
    start_round(load, transporters[:1], now=later(530))
    assert dial(later(541)) == []
    assert Negotiation.objects.get().next_call_at == later(22 * 60)
    dial_everyone_due(later(22 * 60))
    assert len(twilio.calls) == 1


def test_consent_and_opt_outs_are_checked_at_the_moment_of_dialling(load, transporters, dial):
    stranger = Transporter.objects.create(tenant=load.tenant, name="X", phone="+919876500000")
    start_round(load, [transporters[0], stranger], now=NOON)
    opt_out(load.tenant, transporters[0].phone, reason="Texted STOP", now=NOON)
    assert dial() == []
    assert [each.note for each in Negotiation.objects.all()] == [
        "They have opted out.",
        "No consent to automated calls is recorded.",
    ]


def test_no_answer_is_retried_until_the_attempts_run_out(phone, dial):
    phone.rings_out("busy")
    phone.rings_out("busy")
    assert dial(later(29)) == []
    for minutes in (30, 60):
        (again,) = dial(later(minutes))
        again.rings_out()
    assert dial(later(300)) == []
    assert Negotiation.objects.get().outcome == "no_answer"


def test_a_callback_outside_calling_hours_waits_for_the_morning(phone):
    phone.pick_up().talk(truck="Baad mein phone karna", callback="Raat gyarah baje")
    assert phone.call.negotiation.next_call_at == later(22 * 60)


def test_one_transporter_is_not_rung_about_two_loads_at_once(phone, load, transporters, dial):
    other = Load.objects.get(origin="Pune")
    Load.objects.update(loading_on=load.loading_on)
    start_round(other, transporters[:1], now=NOON)
    assert dial() == []
    phone.pick_up().talk()
    assert dial()[0].call.load == other


def test_stopping_a_round_also_stops_retries_of_calls_under_way(phone, load, dial):
    stop_round(load)
    phone.rings_out()
    assert dial(later(60)) == []


def test_a_refused_call_costs_nothing_and_says_why(load, transporters, dial, twilio):
    start_round(load, transporters[:1], now=NOON)
    twilio.fail_next(400, 21215)
    assert dial() == []
    assert "Twilio refused the call" in Negotiation.objects.get().note
    assert spent_today(load.tenant, NOON) == 0


def test_a_call_that_may_have_been_placed_is_not_placed_again_at_once(
    load, transporters, dial, twilio
):
    start_round(load, transporters[:1], now=NOON)
    twilio.fail_next(500, 20500)
    assert dial() == dial(later(1)) == []
    end_dead_calls(later(5))
    assert Negotiation.objects.get().next_call_at == later(35)
    assert dispatched() == []


@pytest.mark.parametrize("cause", ["budget", "worker", "Twilio account", "Hindi recogniser"])
def test_what_holds_a_round_up_is_shown_and_costs_no_attempt(
    load, transporters, dial, settings, cause
):
    start_round(load, transporters[:1], now=NOON)
    match cause:
        case "budget":
            load.tenant.daily_budget = Decimal(0)
            load.tenant.save()
        case "worker":
            slots.withdraw("worker:1")
        case "Twilio account":
            settings.TWILIO_AUTH_TOKEN = ""
        case _:
            SpeechService.objects.all().delete()
            settings.ORI_HINDI_WHISPER_MODEL = "absent"
    assert dial() == []
    waiting = Negotiation.objects.get()
    assert cause in waiting.note and (waiting.attempts, waiting.next_call_at) == (0, NOON)


def test_a_transporter_is_not_put_through_to_the_owner_when_ori_fails(phone):
    phone.pick_up()
    assert verbs(phone.post(phone.after_stream)) == ["Hangup"]
    assert phone.call.negotiation.next_call_at == later(30)
    assert dispatched() == []


def test_a_late_answer_does_not_reopen_a_call(phone):
    phone.rings_out()
    assert verbs(phone.post(phone.placed["Url"])) == ["Hangup"]


def test_the_ladder_comes_from_the_lane_and_is_fixed_before_dialling(shipper, transporters):
    load = Load.objects.get(origin="Delhi")
    load.truck, load.destination = "32 Feet Container", "MUMBAI"
    load.save()
    start_round(load, transporters, now=NOON - timedelta(days=1))
    PastRate.objects.update(rupees=90_000)
    ladder = ladder_for(Load.objects.get(pk=load.pk))
    assert (ladder.anchor, ladder.concession, ladder.ceiling) == (40_500, 43_500, 46_500)


def test_no_round_starts_without_a_ladder(load, transporters):
    Load.objects.update(anchor=None, concession=None, ceiling=None)
    with pytest.raises(CannotStart, match="Enter a ceiling"):
        start_round(load, transporters, now=NOON)
    assert not Negotiation.objects.exists()


def test_a_load_is_awarded_once_and_everyone_who_quoted_is_told_once(load, transporters, dial):
    start_round(load, transporters, now=NOON)
    winner, slow = dial()
    quote = winner.pick_up().talk().call.negotiation
    slow.pick_up()
    awards.award(quote, rupees=42_000, by="Asha", now=NOON)
    with pytest.raises(awards.AlreadyClosed):
        awards.award(slow.call.negotiation, rupees=41_000, by="Ravi", now=NOON)
    slow.talk()

    won, lost = Message.objects.all()
    assert (won.to, lost.to) == (transporters[0].phone, transporters[1].phone)
    assert "Rs 42,000" in won.body and "42" not in lost.body
    assert PastRate.objects.get(origin="Jaipur").rupees == 42_000
    assert dial(later(60)) == [] and Call.objects.count() == 2


def test_a_phone_still_ringing_when_the_load_closes_is_hung_up(phone, load):
    awards.call_off(load, now=NOON)
    assert verbs(phone.post(phone.placed["Url"])) == ["Hangup"]


def test_oris_own_calls_do_not_make_a_transporter_a_repeat_caller(shipper, phone):
    shipper.max_calls_per_caller_hour = 1
    shipper.save()
    phone.rings_out()

    call = phone.ring_back().call
    assert call.is_freight and not call.trouble
