from datetime import timedelta

import pytest

from calls.negotiation import lines
from calls.negotiation.effects import Next, Refused, Reword, Suppress
from calls.negotiation.events import HungUp, Keyed, MachineAnswered, Reworded, Said, Silence, TimeUp
from calls.negotiation.ladder import Ladder
from calls.negotiation.state import Outcome, Phase, Terms
from calls.negotiation.summaries import Summary
from ori.language.hinglish import hear_rate
from tests.calls.negotiation.calls import NOW, TO_READ_BACK, Call

AGREED = (*TO_READ_BACK, "haan")


def figures_spoken(call):
    return [rupees for each in call.spoken if (rupees := hear_rate(each.text).rupees)]


def test_the_opening_names_the_business_and_the_load_and_says_it_is_automated():
    call = Call(is_recorded=True)
    for words in ("Demo Logistics", "ऑटोमेटेड असिस्टेंट", "रिकॉर्ड", "मुंबई से दिल्ली", "कल, दो मार्च"):
        assert words in call.said


def test_a_whole_negotiation():
    answers = ("haan", "alag lagega", "do hazaar", "80 percent", "detention do hazaar per din")
    call = Call(*AGREED, *answers, "haan sahi hai")
    assert figures_spoken(call)[:3] == [40_000, 43_000, 44_000]
    assert call.summary == Summary(
        outcome=Outcome.AGREED,
        per_trip=44_000,
        per_ton=None,
        confirmed=True,
        total=46_000,
        saving=0,
        terms=Terms(
            advance_percent=80,
            tolls_included=True,
            gst_included=False,
            gst_rupees=2_000,
            truck_available=True,
            conditions=("detention do hazaar per din",),
            words={"tolls": "haan", "gst": "alag lagega … do hazaar", "advance": "80 percent"},
            confirmed=True,
        ),
        callback_at=None,
    )
    assert call.spoken[-1].next is Next.HANG_UP


def test_terms_that_were_volunteered_are_not_asked_for():
    call = Call("38 hazaar, toll shaamil, GST 5 percent alag, 10 hazaar advance", "ji")
    assert call.state.phase is Phase.TRUCK
    terms = call.play(
        "kal nahi parso milegi", "haan", "loading subah karwana", "haan"
    ).summary.terms
    assert terms.conditions == ("kal nahi parso milegi", "loading subah karwana")
    assert (terms.advance_rupees, terms.truck_available) == (10_000, False)
    assert (call.summary.outcome, call.summary.total) == (Outcome.AGREED, 39_900)


def test_above_the_ceiling_ori_escalates_with_their_last_word():
    call = Call("60 hazaar", "55 hazaar", "nahi", "52 hazaar final")
    assert (call.summary.outcome, call.summary.per_trip) == (Outcome.ESCALATED, 52_000)
    assert (call.summary.confirmed, call.summary.total) == (False, None)
    assert figures_spoken(call) == [40_000, 43_000]


@pytest.mark.parametrize(
    ("quote", "answer", "per_trip", "per_ton"),
    [
        ("bayalis", "haan", 42_000, None),
        ("bayalis", "haan hazaar", 42_000, None),
        ("bais per ton", "ji", 44_000, 2_200),
        ("2400", "haan", 48_000, 2_400),
        ("2400", "haan per ton", 48_000, 2_400),
        ("do lakh", "do lakh rupaye", 200_000, None),
        ("paanch lakh", "pachaas hazaar", 50_000, None),
    ],
)
def test_a_doubtful_quote_is_questioned_before_the_ladder_moves(quote, answer, per_trip, per_ton):
    call = Call(quote)
    assert (call.state.standing.moves, call.summary.per_trip) == ((), None)
    call.play(answer)
    assert (call.summary.per_trip, call.summary.per_ton) == (per_trip, per_ton)
    assert figures_spoken(call) == [40_000]


def test_no_truck_runs_for_five_rupees():
    assert Call("paanch rupaye", "paanch rupaye").summary.per_trip is None


@pytest.mark.parametrize("nod", ["haan", "जी", "haan ji theek hai", "haan pakka kar do"])
def test_a_yes_over_the_read_back_does_not_accept(nod):
    call = Call(*TO_READ_BACK, Said(nod, heard_to_end=False))
    assert not call.summary.confirmed
    assert hear_rate(call.said).rupees == 44_000
    assert call.play("haan").summary.confirmed


@pytest.mark.parametrize(
    "reply",
    ["haan lekin toll alag", "haan?", "achha", "hmm", "haan shayad", "haan 45", "44 hazaar",
     "haan do hazaar aur", "haan dekhte hain", "theek hai par thoda badhao", "haan bolo"],
)  # fmt: skip
def test_only_a_plain_yes_confirms(reply):
    assert not Call(*TO_READ_BACK, reply).summary.confirmed


def test_a_yes_after_holding_answers_nothing():
    call = Call(*TO_READ_BACK, Said("ek minute", heard_to_end=False), "haan")
    assert (call.summary.confirmed, call.state.phase) == (False, Phase.READ_BACK)


@pytest.mark.parametrize(
    "change", ["rate 48 hazaar hoga", "47 hazaar", "44 hazaar mein nahi hoga", "gaadi nahi hai"]
)
def test_an_agreed_rate_can_be_taken_back(change):
    assert not Call(*AGREED, change, HungUp()).summary.confirmed


def test_hanging_up_during_the_terms_keeps_the_agreed_rate():
    assert Call(*AGREED, HungUp()).summary.outcome is Outcome.AGREED


def test_asking_for_oris_rate_never_draws_a_better_one():
    assert figures_spoken(Call("kitna doge", "kitna doge", "nahi", "aap batao")) == [40_000] * 3


def test_a_question_is_answered_and_the_quote_with_it_is_kept():
    call = Call("50 hazaar lagega, maal kya hai?")
    assert "steel coils" in call.said and call.state.phase is Phase.OFFER


EXITS = {
    Outcome.CALLBACK: ["busy hoon", "shaam paanch baje"],
    Outcome.DEFERRED: ["50 hazaar", "soch ke batata hoon"],
    Outcome.NO_TRUCK: ["gaadi nahi hai"],
    Outcome.DECLINED: ["interest nahi hai"],
    Outcome.WRONG_NUMBER: ["wrong number"],
    Outcome.VOICEMAIL: [MachineAnswered()],
    Outcome.SCREENED: ["state your name and reason for calling"],
    Outcome.DO_NOT_CALL: ["phone mat karna"],
    Outcome.ABUSE: ["saale", "haan", "harami"],
    Outcome.WANTS_PERSON: ["insaan se baat karao"],
    Outcome.NOT_UNDERSTOOD: ["xyzzy"] * 3,
    Outcome.SILENT: [Silence()] * 3,
    Outcome.OUT_OF_TIME: [TimeUp()],
    Outcome.ESCALATED: ["60 hazaar"] * 4,
    Outcome.AGREED: [*AGREED, "haan", "haan", "nahi", "nahi", "haan"],
}


@pytest.mark.parametrize("outcome", lines.GOODBYES)
def test_each_exit_says_its_line_hangs_up_and_is_final(outcome):
    call = Call(*EXITS[outcome])
    assert call.said == lines.GOODBYES[outcome].format(business="Demo Logistics")
    assert [each.next for each in call.spoken].index(Next.HANG_UP) == len(call.spoken) - 1
    assert (Suppress() in call.effects) == (outcome is Outcome.DO_NOT_CALL)
    before = call.summary
    call.play("achha 40 hazaar", "haan", HungUp())
    assert (call.summary, call.summary.outcome, call.said) == (before, outcome, "")


def test_a_transporter_who_has_quoted_is_no_machine():
    call = Call("50 hazaar", MachineAnswered())
    assert (call.state.phase, call.said) == (Phase.OFFER, "")


def test_do_not_call_counts_after_the_goodbye():
    call = Call("gaadi nahi hai", "aur dobara phone mat karna")
    assert Suppress() in call.effects and call.summary.outcome is Outcome.DO_NOT_CALL


def test_a_talker_cannot_keep_the_line_for_ever():
    assert Call(*["maal kya hai"] * 41).rules[-1] == "too_many_turns"


@pytest.mark.parametrize(
    ("words", "hours"),
    [
        ("aadhe ghante baad", 0.5),
        ("dedh ghante mein", 1.5),
        ("thodi der mein", 0.5),
        ("saadhe chaar baje", 5.5),
        ("4:15", 5.25),
        ("das baje", 23),
        ("raat nau baje", 10),
        ("kal", 23),
        ("aaj nahi, kal shaam", 30),
        ("parso 11 am", 48),
        ("somvar", 167),
        ("pata nahi", None),
        ("99999 din baad", None),
    ],
)
def test_callback_times(words, hours):
    summary = Call("busy hoon", words).summary
    assert summary.outcome is Outcome.CALLBACK
    assert summary.callback_at == (hours and NOW + timedelta(hours=hours))


def test_ringing_back_resumes_the_ladder_and_repeats_no_figure():
    first = Call("50 hazaar", "48 hazaar", "soch ke batata hoon")
    second = Call(earlier=first.state.standing, rang_back=True)
    assert second.rules == ["resumed"] and not figures_spoken(second)
    second.play(Keyed("45000"), "haan")
    assert (figures_spoken(second), second.summary.confirmed) == ([45_000], True)


def test_a_rate_agreed_earlier_lapses_under_a_lower_ceiling():
    earlier = Call(*AGREED).state.standing
    assert Call(earlier=earlier).summary.confirmed
    assert not Call(earlier=earlier, ladder=Ladder(1, 2, 43_000)).summary.confirmed


def test_the_model_words_an_offer_and_code_says_the_figure():
    call = Call("50 hazaar", model=lambda request: "भाई साहब, {rate} में चलेगा?")
    assert (call.said, call.rules[-1]) == ("भाई साहब, चालीस हज़ार रुपये में चलेगा?", "model_wording")


def test_the_model_sees_three_exchanges_and_no_amount():
    script = ("maal kya hai", "kaun ho", "ketalis hazaar", "pachaas hazaar", "49,500 final")
    call = Call(*script, model=lambda request: "")
    request = [each for each in call.effects if isinstance(each, Reword)][-1]
    assert request.user.count("Transporter:") == 3 and "[amount] final" in request.user
    assert "steel coils" in request.system
    for figure in ("ketalis", "pachaas", "49", "चालीस", "40", "43", "46"):
        assert figure not in request.system + request.user


@pytest.mark.parametrize(
    "draft",
    [
        "पचास हज़ार रुपये चलेगा?",
        "चालीस हज़ार रुपये चलेगा?",
        "{rate} या 45k चलेगा?",
        "सवा {rate} चलेगा?",
        "एक {rate} चलेगा?",
        "{rate} प्रति टन चलेगा?",
        "{rate} से ऊपर चलेगा?",
        "{rate} और टोल हमारा, चलेगा?",
        "{rate} में बुक हो गया, ठीक है?",
        "{ceiling} चलेगा?",
        "क्या यह रेट चलेगा?",
        "{rate}। मौसम कैसा है?",
        "{rate} " + "जी " * 100 + "चलेगा?",
    ],
)
def test_a_draft_that_changes_the_offer_gives_way_to_the_written_line(draft):
    call = Call("50 hazaar", model=lambda request: draft)
    assert call.rules[-1] == "gate_refused" and isinstance(call.effects[-2], Refused)
    assert call.said == Call("50 hazaar").said


def test_the_read_back_is_never_a_models():
    call = Call("38 hazaar", Reworded("सब पक्का?"), model=pytest.fail)
    assert call.rules == ["opening", "quote", "late_wording"] and call.said == ""
