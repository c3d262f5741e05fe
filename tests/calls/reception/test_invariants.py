"""What holds on every call, whatever the caller does."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from calls.reception import effects, events
from calls.reception.outcomes import Next
from calls.reception.state import Phase
from ori.booking.details import say_read_back
from ori.dialogue.readers.consent import Consent, hear_consent
from tests.calls.reception.phone import NOW, OPEN, UP_TO_READ_BACK, Phone

LINES = (
    *UP_TO_READ_BACK,
    *("Yes", "Yes", "Okay", "Yes please", "No", "No thanks", "Mm-hm", "What?", "Hold on"),
    *("Yes, but it's unit 4", "No, it's 44", "Make it two", "Not Tuesday", "Saturday at nine"),
    *("The first one", "Later", "The address", "The name", "The time", "D-A-Y-N-A", "416 555"),
    *(
        "647 555 0199",
        "647 555 019",
        "What are your hours?",
        "How much is it?",
        "Do you take cash?",
    ),
    *("It's in Ottawa", "My roof is leaking", "The toilet is blocked too", "A pipe burst"),
    *("Cancel my appointment", "Move my appointment", "Get me a human", "Take a message", "Bye"),
)
utterances = st.sampled_from(LINES) | st.text(max_size=20)
moves = st.one_of(
    st.builds(events.Said, utterances),
    st.builds(events.Said, st.sampled_from(LINES), st.booleans()),
    st.just(events.Silence()),
    st.builds(events.Keyed, st.text("0123456789", min_size=1, max_size=11)),
)
starts = st.integers(0, len(UP_TO_READ_BACK) + 2).map(lambda n: (*UP_TO_READ_BACK, "Yes")[:n])


def play(phone, move):
    phone.feed(move)
    if phone.state.phase is Phase.TRANSFERRING:
        phone.feed(events.TransferFailed())


@settings(max_examples=120)
@given(st.lists(moves, max_size=10))
def test_only_a_clear_yes_to_a_read_back_heard_to_its_end_books(script):
    phone = Phone()
    phone.say(*UP_TO_READ_BACK)
    heard = []
    for move in script:
        finished = isinstance(move, events.Said) and move.heard_to_end
        heard += phone.spoken[-1:] if finished else []
        question, before = phone.spoken[-1], len(phone.did(effects.Book))
        play(phone, move)
        for book in phone.did(effects.Book)[before:]:
            assert finished and hear_consent(move.text) is Consent.YES
            assert re.search(r"(book that|change your visit to that)\?", question)
            assert any(say_read_back(book.details, NOW.date()) in line for line in heard)
            assert book.details.starts_at in OPEN


@settings(max_examples=120)
@given(starts, st.lists(moves, max_size=12))
def test_every_move_gets_one_reply_with_no_digit_in_it(start, script):
    phone = Phone()
    phone.say(*start)
    for move in script:
        if phone.state.phase is Phase.ENDED:
            break
        before = len(phone.spoken)
        phone.feed(move)
        (reply,) = phone.spoken[before:]
        assert reply and not re.search(r"[\d{}]", reply)
        if phone.state.phase is Phase.TRANSFERRING:
            phone.feed(events.TransferFailed())


@settings(max_examples=30)
@given(starts, st.lists(moves, min_size=1, max_size=3))
def test_a_caller_who_goes_round_in_circles_is_let_go(start, loop):
    phone = Phone()
    phone.say(*start)
    for turn in range(150):
        if phone.state.phase is Phase.ENDED:
            break
        play(phone, loop[turn % len(loop)])
    assert phone.did(effects.Speak)[-1].next is Next.HANG_UP


@given(starts, st.lists(moves, max_size=6), st.sampled_from(LINES))
def test_danger_is_heard_at_any_point(start, script, before):
    phone = Phone()
    phone.say(*start)
    for move in script:
        play(phone, move)
    booked = phone.did(effects.Book)
    assert "nine one one" in phone.say(f"{before}. Wait, I can smell gas")
    assert phone.did(effects.Alert)[-1].summary.startswith("DANGER")
    assert phone.did(effects.Book) == booked
