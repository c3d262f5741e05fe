"""What holds on every call, whatever the caller does."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from ori.dialogue import commands as c
from ori.dialogue import effects, events, summaries
from ori.dialogue.meanings import Cue, Reason
from ori.dialogue.outcomes import Next
from ori.dialogue.readers.classifier import Topic, examples
from ori.dialogue.readers.consent import Consent, hear_consent, without_values
from ori.dialogue.readers.reading import Sources, run_readers
from ori.dialogue.readers.utterance import Utterance
from ori.dialogue.state import Phase
from ori.dialogue.wording import Wording
from tests.ori.dialogue.phone import BUSINESS, NOW, OPEN, UP_TO_READ_BACK, Phone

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
NUMBER_WORDS = {
    "hundred",
    "thousand",
    "seventy",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
}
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
            assert finished and hear_consent(without_values(move.text)) is Consent.YES
            assert re.search(r"(book that|move it|change your visit to that)\?", question)
            wording = Wording(is_written=False, today=NOW.date())
            moved = f"would move to {wording.slot(book.details.starts_at, None)}."
            statements = [wording.read_back(book.details, BUSINESS), *[moved] * bool(book.visit)]
            assert any(statement in line for line in heard for statement in statements)
            assert book.details.starts_at in OPEN


@settings(max_examples=120)
@given(starts, st.lists(moves, max_size=12))
def test_every_move_gets_one_reply_with_no_digit_in_it(start, script):
    phone = Phone()
    phone.say(*start)
    for move in script:
        if phone.state.phase is Phase.ENDED:
            break
        before, is_waiting = len(phone.spoken), phone.state.patience
        phone.feed(move)
        (reply,) = phone.spoken[before:]
        assert reply or (is_waiting and move == events.Silence())
        assert not re.search(r"[\d{}]", reply)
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


REAL_WORDS = [text for topic in (Topic.REASON, Topic.REMARK) for text, _ in examples(topic)]
sentences = st.lists(st.sampled_from(REAL_WORDS), min_size=1, max_size=2).map(" ".join)


@settings(max_examples=300)
@given(starts, st.booleans(), st.lists(sentences | st.text(max_size=60), min_size=1, max_size=4))
def test_no_utterance_raises(start, spoken, texts):
    phone = Phone(spoken=spoken)
    phone.say(*start)
    for text in texts:
        # `read` would contain a reader's fault, so the readers are run bare.
        reading = Utterance(text, phone.state, NOW, Sources())
        run_readers(reading)
        before = len(phone.spoken)
        phone.feed(events.Said(text, commands=tuple(reading.commands)))
        assert len(phone.spoken) == before + 1


guessed = {
    "reader": st.sampled_from([c.Reader.LEARNED, c.Reader.MODEL]),
    "words": st.just("yes"),
    "is_sure": st.booleans(),
}
proposals = st.one_of(
    st.builds(c.Yes, **guessed),
    st.builds(c.No, **guessed),
    st.builds(c.Start, st.sampled_from(Reason), **guessed),
    st.builds(c.Remark, st.sampled_from(Cue), **guessed),
    st.builds(c.Choose, st.sampled_from(OPEN), **guessed),
)


@settings(max_examples=200)
@given(st.booleans(), st.lists(st.lists(proposals, min_size=1, max_size=3), max_size=6))
def test_no_model_can_book_move_or_cancel(is_booked, turns):
    phone = Phone()
    phone.say(*UP_TO_READ_BACK, *["Yes"] * is_booked)
    for commands in turns:
        play(phone, events.Said("yes", commands=tuple(commands)))
    assert len(phone.did(effects.Book | effects.Cancel)) == is_booked


@settings(max_examples=200)
@given(starts, sentences)
def test_every_word_is_accounted_for_and_what_is_left_over_is_noted(start, text):
    phone = Phone()
    phone.say(*start)
    reading = Utterance(text, phone.state, NOW, Sources())
    run_readers(reading)
    phone.feed(events.Said(text, commands=tuple(reading.commands)))
    accounted = " ".join(each.words for each in reading.commands).casefold()
    lost = [word for word in re.findall(r"[^\W\d]{7,}", text.casefold()) if word not in accounted]
    assert not reading.commands or set(lost) <= NUMBER_WORDS | {"because"}
    kept = str(summaries.result(phone.state).values())
    for each in reading.commands:
        if isinstance(each, c.Leftover | c.Instruct):
            assert all(word in kept for word in re.findall(r"\w+", each.words))


@settings(max_examples=200)
@given(starts, st.lists(sentences, min_size=1, max_size=3))
def test_whatever_ori_says_it_will_pass_on_reaches_the_owner(start, texts):
    phone = Phone()
    phone.say(*start)
    for text in texts:
        play(phone, events.Said(text))
    phone.feed(events.HungUp())
    promised = re.search(
        r"pass(ed)? (that|your)|I'll note|I'll (ask|flag)|I've asked", str(phone.spoken)
    )
    is_alarm = phone.state.urgency != "routine"
    assert not promised or (phone.dispatch and (phone.state.needs_follow_up or is_alarm))
    assert not phone.state.owed
