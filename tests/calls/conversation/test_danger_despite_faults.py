"""Whatever else goes wrong in a turn, a danger in it is advised on and raised."""

import pytest

from calls.conversation.turns import close_call, replay, take_late_answer
from calls.models import Emergency, Widget
from ori.dialogue.events import Said
from ori.dialogue.outcomes import Next
from outreach.models import Message
from tests.calls.conversation.test_turns import ring, say
from tests.calls.widget.visitors import SITE, Visitor
from tests.outreach.inbound.test_dangers import DOUBTFUL, broken

GAS = "My name is Sam Lee and I can smell gas"
FAULTS = [
    "calls.conversation.reception.lessons_of",
    "ori.dialogue.readers.reading.hear_concern",
    "ori.dialogue.engine.respond",
    "calls.conversation.reception.keep_choice",
    "calls.conversation.reception.ReceptionHost.run_errand",
]


def alert():
    return Message.objects.get(kind=Message.Kind.EMERGENCY).body


@pytest.mark.parametrize("fault", FAULTS)
def test_on_a_call(plumbing, monkeypatch, fault):
    call = ring(plumbing)
    with monkeypatch.context() as patch:
        patch.setattr(fault, broken)
        reply = say(call, GAS)
    assert "call nine one one" in reply.text and reply.next is Next.HANG_UP
    assert "smell gas" in alert() and Emergency.objects.get().next_ring_at
    close_call(call)
    assert call.disposition == "emergency"
    assert call.turns.filter(heard=GAS, said=reply.text).count() == 1
    assert replay(call)


def test_in_the_answer_to_the_safety_question(plumbing, monkeypatch):
    call = ring(plumbing)
    assert say(call, DOUBTFUL).next is Next.LISTEN
    monkeypatch.setattr(FAULTS[2], broken)
    assert "gas leak" in say(call, "Yes").text and "a bit odd" in alert()


def test_in_words_that_came_too_late_for_a_reply(plumbing, monkeypatch):
    call = ring(plumbing)
    monkeypatch.setattr(FAULTS[0], broken)
    take_late_answer(call, Said(GAS), to_turn=call.turns.last().pk)
    assert "smell gas" in alert() and call.turns.last().said == ""


def test_a_fault_with_no_danger_is_still_a_fault(plumbing, monkeypatch):
    call = ring(plumbing)
    monkeypatch.setattr(FAULTS[2], broken)
    with pytest.raises(RuntimeError):
        say(call, "My tap is dripping")
    assert not Emergency.objects.exists()


@pytest.mark.parametrize(
    "fault", [FAULTS[2], "calls.widget.replying.weigh", "calls.widget.replying.transcribe"]
)
def test_in_the_widget(plumbing, monkeypatch, fault):
    visitor = Visitor(Widget.objects.create(tenant=plumbing, origins=[SITE]))
    monkeypatch.setattr(fault, broken)
    assert "gas leak" in visitor.post("say/", text=GAS).text
    assert "smell gas" in alert()
