import pytest

from calls.simulation.phone import quiet, spoken
from calls.speech.codec import PHONE_RATE, mulaw_decode
from calls.speech.recogniser import recogniser
from calls.voice.turn_taking import BARGE_IN_S
from tests.calls.voice.lines import GREETING, READ_BACK, Call

OBJECTION = "Wait a moment, that is the wrong address."


@pytest.mark.parametrize(("level", "delay"), [(-6, 60), (-15, 200), (-15, 700), (-40, 300)])
def test_ori_does_not_hear_itself(level, delay):
    call = Call(echo_db=level, echo_delay_ms=delay)
    assert call.passes(ori=GREETING) < 0.3
    assert call.passes(ori=READ_BACK) == 0


def test_each_line_may_come_back_after_a_different_delay():
    call = Call(echo_db=-15)
    call.passes(ori=GREETING)
    assert max(call.passes(ori=READ_BACK, late_s=late) for late in (0.02, 0.12, 0, 0.06)) < 0.3


@pytest.mark.parametrize("level", [-15, -40])
def test_an_interruption_gets_through_the_echo(level):
    call = Call(echo_db=level)
    call.passes(ori=GREETING)
    assert call.passes(ori=READ_BACK, caller=quiet(1) + spoken(OBJECTION)) > BARGE_IN_S
    assert "that is the wrong" in recogniser().transcribe(call.heard, PHONE_RATE).text.lower()


def test_a_line_without_echo_is_left_as_it_is():
    call, objection = Call(), quiet(1) + spoken(OBJECTION)
    call.passes(ori=GREETING)
    call.passes(ori=READ_BACK, caller=objection)
    assert call.heard.startswith(mulaw_decode(objection))


def test_an_answer_after_the_echo_has_died_away_is_left_as_it_is():
    call, answer = Call(echo_db=-15), spoken("Yes, please.")
    call.passes(ori=GREETING)
    call.passes(caller=answer)
    assert call.heard.startswith(mulaw_decode(answer))
