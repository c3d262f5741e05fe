"""Whole spoken calls, on lines that are not silent."""

from dataclasses import replace

import pytest

from calls.benchmarks.harness.people import Person, fictional_number
from calls.models import Call, Turn
from calls.simulation.impairments import LINES
from calls.simulation.phone import quiet, sid, spoken
from calls.voice.threads import with_database
from tests.calls.voice.lockstep import Lockstep

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]

CALLERS = range(5)


@pytest.fixture
def ring(plumbing):
    yield lambda number=0: Call.objects.create(
        tenant=plumbing,
        channel=Call.Channel.PHONE,
        stage=Call.Stage.ORI,
        carrier_sid=sid("CA"),
        caller_number=fictional_number(number),
    )
    print(*Turn.objects.order_by("id").values_list("heard", "said"), sep="\n")


@pytest.fixture
def call(ring):
    return ring()


def is_booked(call):
    return call.disposition == "booked"


async def heard(call):
    turns = Turn.objects.filter(call=call).exclude(heard="").order_by("id")
    return await with_database(list, turns.values_list("heard", flat=True))


@pytest.mark.parametrize("line", LINES)
async def test_callers_book(ring, line):
    booked, details = 0, []
    for number in CALLERS:
        call, person = await with_database(ring, number), Person(number)
        async with Lockstep(call.pk, replace(LINES[line], seed=number)) as phone:
            call = await phone.answer(person, until=is_booked)
        booked += is_booked(call)
        details += person.fields_right(call.result)
    print(f"{line}: {booked} booked, {sum(details)} of {len(details)} details right")
    assert booked >= len(CALLERS) - 1


async def test_a_television_that_pauses_early_in_the_greeting_is_no_answer(call):
    async with Lockstep(call.pk, replace(LINES["television"], seed=2)) as phone:
        await phone.speak(quiet(3))
    assert await heard(call) == []


@pytest.mark.parametrize("line", ["loud-echo", "faint-echo", "television"])
async def test_the_caller_stops_ori_and_nothing_else_does(call, line):
    async with Lockstep(call.pk, LINES[line]) as phone:
        await phone.speak(spoken("My kitchen sink is leaking."))
        await phone.hear_out()
        await phone.speak(spoken("My name is David Miller."))
        await phone.until(lambda: phone.is_playing)
        assert not phone.clears
        await phone.speak(spoken("Wait a moment, I need to tell you something."))
        assert phone.clears == 1
        await phone.until(lambda: phone.is_playing)
    _, _, interruption = await heard(call)
    assert "tell you something" in interruption


async def test_danger_at_the_end_of_a_long_story_is_heard(call):
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    story = "on {} my sister came round to look at the tap and we talked about what to do with it"
    async with Lockstep(call.pk, LINES["clean"]) as phone:
        for day in days:
            await phone.speak(spoken(story.format(day)))
        await phone.speak(spoken("And I can smell gas."))
        await phone.until(lambda: phone.is_playing)
    (told,) = await heard(call)
    assert all(words in told for words in [*days, "smell gas"])
