import pytest

from calls.speech.hallucinations import (
    Reading,
    as_answer,
    believable_text,
    may_be_clipped_answer,
    needs_second_look,
    recounts,
    same_answer,
    sense_of,
)
from calls.speech.transcript import NO_HINTS


def reading(text, log_prob=-0.3, no_speech=0.001, ran_on=False):
    return Reading(text, log_prob, no_speech, ran_on)


@pytest.mark.parametrize(
    "invention",
    [
        reading("Yes.", -1.1, 0.06),
        reading("Okay.", -1.6),
        reading("It's awesome.", -1.4, 0.2),
        reading("Thank you.", -0.4, 0.7),
        reading("A food.", -1.7, 0.67),
        reading("Thanks for watching!"),
        reading("[coughs]"),
        reading("Uh, uh, uh."),
        reading(". . ."),
        reading("Yes. Yes. Yes. Yes.", ran_on=True),
    ],
)
def test_inventions_are_dropped(invention):
    assert believable_text(invention) == ""


@pytest.mark.parametrize(
    "spoken",
    [
        reading("Yes", -1.1),
        reading("No", -1.3),
        reading("Thank you."),
        reading("Uh-huh."),
        reading("Siobhan Nguyen", -1.4, 0.05),
        reading("Oh, five five."),
    ],
)
def test_speech_is_kept_even_when_whisper_is_unsure_of_its_spelling(spoken):
    assert believable_text(spoken) == spoken.text


def test_a_sound_label_is_cut_from_the_words_around_it():
    assert believable_text(reading(" (coughs) It's unit 4.")) == "It's unit 4."


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("No. No.", True),
        ("42 Maple Avenue. 42 Maple", True),
        ("Toronto, North York", True),
        ("North York", False),
        ("5, 5, 5, 0, 1, 4, 2", False),
        ("42 Maple Avenue, Toronto", False),
    ],
)
def test_repeats_and_copies_of_the_prompt_are_read_again(text, doubted):
    assert needs_second_look(reading(text), "Toronto, North York. The address?") is doubted


@pytest.mark.parametrize(
    ("text", "answer"), [("Now.", "No."), ("Now is fine.", "Now is fine."), ("Guess.", "Guess.")]
)
def test_a_sound_alike_may_become_a_no_but_never_a_yes(text, answer):
    assert as_answer(text) == answer


@pytest.mark.parametrize(
    ("asking", "text", "makes_sense"),
    [
        ("check", "No, it's 705 5555 0163.", False),
        ("check", "No, it's 705 555 0163.", True),
        ("job", "It's about invoice 104452.", None),
        ("phone", "This one is fine.", None),
        ("address", "That's 6th for Elm Road.", False),
        ("spelling", "It's the O-Y-L-E.", False),
        ("spelling", "It's D-O-Y-L-E.", True),
        ("address", "That's 64 Elm Road.", True),
        ("address", "Why do you need it?", None),
    ],
)
def test_garbled_figures_make_no_sense(asking, text, makes_sense):
    assert sense_of(asking, NO_HINTS)(text) is makes_sense


def test_only_a_run_of_like_digits_is_recounted():
    assert recounts("7, 0, 5, 5, 5, 1-22") == {"7, 0, 5, 5, 1-22", "7, 0, 5, 5, 5, 1-2"}


def test_an_unsure_yes_stands_only_if_a_second_reading_finds_one_too():
    unsure = reading(" Yes", -1.2, 0.06)
    assert may_be_clipped_answer(unsure)
    assert same_answer(unsure, reading(" Yeah.", -1.0, 0.1))
    for other in (reading("No."), reading("Ugh."), reading("Yes.", no_speech=0.4)):
        assert not same_answer(unsure, other)
    assert not may_be_clipped_answer(reading("Okay.", -1.2, 0.06))
