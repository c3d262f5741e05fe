import pytest

from calls.voice.endpointing import MID_THOUGHT_S, SHORTEST_S, patience_s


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
        ("Nino hive.", "phone"),
    ],
)
def test_an_answer_that_stops_midway_is_waited_for_however_it_sounds(text, asking):
    assert patience(text, asking) == MID_THOUGHT_S


@pytest.mark.parametrize(
    ("text", "asking"),
    [
        ("416-555-0142", "phone"),
        ("416 555 5 0142", "phone"),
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


@pytest.mark.parametrize(
    ("part", "whole", "asking"),
    [
        ("It's Dana.", "It's Dana Whitfield.", "name"),
        ("Mary Beth.", "Mary Beth Keane.", "name"),
        ("42 Maple Avenue.", "42 Maple Avenue, Toronto.", "address"),
        ("416 555", "416 555 0142", "phone"),
    ],
)
def test_only_an_answer_with_every_part_is_taken_at_once(part, whole, asking):
    assert patience(whole, asking) == 0 < patience(part, asking)
    assert 0 < patience(f"{whole.rstrip('.')},", asking) < patience(part, asking, False)


@pytest.mark.parametrize("text", ["Yes.", "No.", "This one is fine.", "Why do you need it?"])
def test_a_caller_who_gives_no_number_is_not_waited_on_for_one(text):
    assert patience(text, "phone") == SHORTEST_S


@pytest.mark.parametrize("text", ["Monday.", "Monday at 10.", "Tomorrow at ten."])
def test_a_day_or_an_hour_gets_a_breath_for_the_rest_of_the_time(text):
    assert patience(text, "time") > patience("Monday at 10 in the morning.", "time") == 0


def test_a_yes_that_would_book_always_leaves_room_for_a_but():
    assert patience("Yes, that's right.", "confirm") >= 0.5


@pytest.mark.parametrize("text", ["Hello.", "Hi there.", "Good morning."])
def test_a_greeting_is_not_taken_for_all_that_they_have_to_say(text):
    assert patience(text, "job") > 1
