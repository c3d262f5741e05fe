import pytest

from calls.voice.patience import MID_THOUGHT_S, patience_s


def patience(text, asking, sounds_finished=True):
    return patience_s(text, asking=asking, region="CA", sounds_finished=sounds_finished)


@pytest.mark.parametrize(
    ("text", "asking"),
    [
        ("It's 416.", "phone"),
        ("four one six, five five five", "phone"),
        ("416-555-014", "phone"),
        ("No, my number is 416 555", "confirm"),
        ("Forty two.", "address"),
        ("42 Maple.", "address"),
        ("42 Maple Avenue, unit", "address"),
        ("Yes, but...", "confirm"),
        ("My name is", "name"),
        ("Dana, D-A-N", "name"),
        ("Um.", "time"),
    ],
)
def test_an_answer_that_stops_midway_is_waited_for_however_it_sounds(text, asking):
    assert patience(text, asking) == MID_THOUGHT_S


@pytest.mark.parametrize(
    ("text", "asking"),
    [
        ("416-555-0142", "phone"),
        ("Use this number.", "phone"),
        ("42 Maple Avenue, Toronto.", "address"),
        ("Yes.", "confirm"),
        ("Yes, it is.", "confirm"),
        ("Tomorrow at 10 a.m.", "time"),
        ("My sink is leaking.", "job"),
    ],
)
def test_a_whole_answer_is_not_kept_waiting(text, asking):
    assert patience(text, asking) <= 1


def test_the_tune_decides_when_the_words_cannot():
    assert patience("My sink is leaking", "job", False) > patience("My sink is leaking", "job")
