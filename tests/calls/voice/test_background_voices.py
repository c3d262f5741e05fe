import pytest

from calls.simulation.phone import quiet, spoken
from calls.speech.codec import PHONE_RATE
from calls.speech.recogniser import recogniser
from calls.voice.turn_taking import BARGE_IN_S
from tests.calls.voice.lines import GREETING, READ_BACK, Call, softer

JOB = "My kitchen sink is leaking."
ASIDE = "Yes, tell them Friday is fine."


@pytest.fixture(params=[(-15, 0), (-15, 1), (-25, 2)], ids=str)
def television(request):
    level, seed = request.param
    call = Call(television_db=level, seed=seed)
    call.passes(ori=GREETING)
    return call


def test_a_television_neither_answers_nor_interrupts(television):
    room = television.detector.room
    television.answers(JOB)
    for moment in ({"caller": quiet(6)}, {"ori": READ_BACK}):
        assert television.passes(**moment) < 0.5
        assert room.without_chatter(television.heard, PHONE_RATE) == b""


def test_the_caller_is_heard_over_a_television_and_it_is_not(television):
    assert 1 < television.passes(caller=quiet(3) + spoken(JOB) + quiet(3)) < 2.5
    audio = television.detector.room.without_chatter(television.heard, PHONE_RATE)
    heard = recogniser().transcribe(audio, PHONE_RATE).text.lower()
    assert "sink is leaking" in heard
    assert len(heard.split()) <= 7


@pytest.mark.parametrize(("answer", "decibels"), [("Yes.", 0), ("No.", 0), ("Friday is fine.", 3)])
def test_a_short_or_softer_answer_is_not_taken_for_the_television(television, answer, decibels):
    television.answers(JOB)
    assert television.passes(caller=softer(spoken(answer), decibels))
    assert television.detector.room.without_chatter(television.heard, PHONE_RATE)


def test_the_caller_can_interrupt_over_a_television(television):
    objection = quiet(1) + spoken("Wait a moment, that is the wrong address.")
    assert television.passes(ori=READ_BACK, caller=objection) > BARGE_IN_S


def test_a_voice_across_the_room_is_no_answer():
    call = Call()
    call.answers(JOB)
    assert call.passes(caller=quiet(1) + softer(spoken(ASIDE), 22)) == 0
    assert call.passes(caller=softer(spoken(ASIDE), 8)) > 1


def test_a_caller_whose_voice_drops_is_heard_to_the_end():
    call = Call()
    call.answers(JOB)
    assert call.passes(caller=spoken(JOB) + softer(spoken(ASIDE), 22)) > 3


def test_a_caller_who_has_moved_from_the_phone_is_heard_once_ori_has_asked_again():
    call = Call()
    call.answers(JOB)
    call.detector.room.caller_went_unheard()
    assert call.passes(caller=quiet(1) + softer(spoken(ASIDE), 22)) > 1


def test_a_soft_spoken_caller_who_talks_over_the_greeting_is_not_shut_out():
    call = Call()
    call.passes(ori=GREETING, caller=softer(spoken(f"{JOB} {ASIDE}"), 20))
    assert call.passes(caller=quiet(1) + softer(spoken(JOB), 20)) > 1


def test_a_street_is_not_speech():
    call = Call(street_db=-10)
    assert call.passes(ori=GREETING, caller=quiet(20)) == 0
    assert call.answers(JOB) > 1
