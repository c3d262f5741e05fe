"""Twilio, the calendar and the chat model hang, fail and repeat themselves."""

import json
import time

import pytest

from ori.dialogue import lines
from tests.drill.audit import audit, booking_of, first_page, is_shown
from tests.drill.customers import TypedCaller
from tests.drill.recovery import unfinished
from tests.drill.striking import ATTEMPTS, at_read_back, hooked
from tests.drill.world import until
from tests.standins.chat import Drip, Error, Hang

pytestmark = pytest.mark.slow

AGAIN = {"choices": [{"index": 0, "delta": {"content": "You're booked for noon. "}}]}
MODEL_FAULTS = {
    "hangs": Hang(),
    "fails": Error(500),
    "repeats": Drip(f"data: {json.dumps(AGAIN)}\n\n".encode(), pause=0.1),
}


def book(world, arm=lambda: None):
    """Have a caller say yes to a read-back, straight after `arm`."""
    caller = at_read_back(world, TypedCaller)
    arm()
    timed(caller, caller.agree)
    return caller


def timed(caller, speak):
    began = time.monotonic()
    speak()
    caller.await_reply()
    print(f"Answered in {time.monotonic() - began:.1f} s: {caller.lines[-1]}")


def book_through(world, fault):
    """The caller whose booking met the calendar's fault."""
    caller = book(world, lambda: fault(world.google))
    for _ in range(ATTEMPTS):
        if not world.google.has_faults_left:
            return caller
        caller = book(world)
    raise AssertionError("No booking met the fault.")


def await_sending(world):
    sending = {"news", "queued text", "text being sent"}
    until(lambda: not sending & unfinished(world).keys(), "the texts to go")


def book_for_certain(world, arm):
    """`arm` runs as the calendar writes the event: the booking's texts are Twilio's next."""
    with hooked(world.google, lambda request: request.method == "POST" and arm()):
        for _ in range(ATTEMPTS):
            if booking := booking_of(book(world)):
                return booking
    raise AssertionError("Nobody could book.")


def texts_about(world, booking):
    query = "SELECT * FROM outreach_message WHERE appointment_id = %s AND kind = 'notice'"
    return world.rows(query, booking["id"])


@pytest.mark.parametrize(
    ("fault", "fates"),
    [
        (lambda twilio: twilio.hang_next(), ["sent", "uncertain"]),
        (lambda twilio: twilio.fail_next(500, 20500), ["sent", "uncertain"]),
        (lambda twilio: twilio.fail_next(429, 20429, times=2), ["sent", "sent"]),
    ],
    ids=["hangs", "fails", "is busy"],
)
def test_twilio(world, fault, fates):
    asked, sent = len(world.twilio.requests), len(world.twilio.messages)
    booking = book_for_certain(world, lambda: fault(world.twilio))
    await_sending(world)
    audit(world)

    texts = texts_about(world, booking)
    assert sorted(text["status"] for text in texts) == fates
    assert all(is_shown(world, text, "texts") == (text["status"] != "sent") for text in texts)
    if "uncertain" not in fates:
        assert len(world.twilio.requests) - asked >= len(world.twilio.messages) - sent + 2


def test_twilio_repeats_its_delivery_reports_out_of_order(world):
    book_for_certain(world, world.twilio.hang_next)
    await_sending(world)
    audit(world)
    repeated, latest = world.carrier.repeated, world.twilio.messages[-2:]

    for text in latest:
        for status in ["delivered", "sent", "queued", "delivered", "sent"]:
            report = {"MessageSid": text["sid"], "MessageStatus": status}
            assert world.carrier.deliver(text["StatusCallback"], report) is not None

    assert world.carrier.repeated > repeated
    query = "SELECT status FROM outreach_message WHERE carrier_sid = ANY(%s)"
    assert world.rows(query, [text["sid"] for text in latest]) == [{"status": "delivered"}] * 2


@pytest.mark.parametrize(
    "fault",
    [
        lambda google: google.hang_next("GET"),
        lambda google: google.hang_next("POST"),
        lambda google: google.fail_next("POST", 403, "forbidden"),
    ],
    ids=["hangs on reading", "writes and hangs", "refuses"],
)
def test_the_calendar(world, fault):
    caller = book_through(world, fault)

    assert lines.NO_CALENDAR.spoken in caller.lines[-1]
    assert first_page(world).select(".queue a[href*='/tenants/calendar/']")
    audit(world)
    assert not booking_of(caller) and lines.MESSAGE_TAKEN in caller.lines[-1]


@pytest.mark.parametrize(
    "fault",
    [
        lambda google: google.fail_next("POST", 503, "backendError"),
        lambda google: google.repeat_next("POST"),
    ],
    ids=["fails once", "takes a write twice"],
)
def test_a_booking_goes_through_though_the_calendar(world, fault):
    for _ in range(ATTEMPTS):
        if booking := booking_of(book_through(world, fault)):
            break
    audit(world)
    assert booking


@pytest.mark.parametrize("fault", MODEL_FAULTS)
def test_the_chat_model(world, fault):
    world.chat.script, asked = [MODEL_FAULTS[fault]], len(world.chat.requests)
    # Under a new name, as Ori leaves a model that has just failed alone for a while.
    use = "UPDATE tenants_chatmodel SET is_active = %s, model = %s WHERE ours"
    world.rows(use, True, fault)
    try:
        caller = TypedCaller(world)
        caller.say(caller.answers()["job"])
        timed(caller, lambda: caller.say("Blue hats wander under the quiet moon."))
        assert len(world.chat.requests) > asked
        if caller.reach_read_back():
            caller.agree()
            caller.await_reply()
    finally:
        world.rows(use, False, fault)
    audit(world)
    assert booking_of(caller) or lines.NO_CALENDAR.spoken in " ".join(caller.lines)
