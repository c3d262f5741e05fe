import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.language.places.sounds import known_street, sounds_like
from ori.language.spelling import (
    hear_letter_words,
    hear_letters,
    say_letters,
    with_one_letter_changed,
    written_like,
)

STREETS = ["Bathurst Street", "Birchmount Road", "Gerrard Street", "King Street", "Pape Avenue"]


@given(st.text(string.ascii_uppercase, min_size=2, max_size=20), st.sampled_from(["-", ", ", " "]))
def test_letters_are_heard_however_they_are_parted(letters, gap):
    assert hear_letters(f"It's {gap.join(letters)}.") == letters
    assert hear_letters(say_letters(letters)) == letters


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("Sure, it's REID.", "REID"),
        ("Reid, R-E-I-D", "REID"),
        ("b, e, double l", "BELL"),
        ("Bee, oh, why, dee", "BOYD"),
        ("Double you, O, N, G", "WONG"),
        ("K for George. F for apple. Y as in yellow.", "GAY"),
        ("Lima echo echo", "LEE"),
        ("Are you a robot?", ""),
        ("No, I want a person", ""),
        ("Oh, I see", ""),
        ("Yes", ""),
        ("A-" * 40, ""),
    ],
)
def test_spellings_as_they_come(text, letters):
    assert hear_letters(text) == letters


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("It's R for Robert. Of Apple. Why for yellow.", "RAY"),
        ("Tiva Thomas O for orange Emma mother", "TOM"),
        ("L as in Lima, double E as in echo", "LEE"),
        ("Double you for William, U, for umbrella", "WU"),
        ("L-E-E", "LEE"),
        ("Deaf or Dog, Eiffer Egg, of Apple", "DEA"),
        ("Deafer Dog, Eiffer Egg.", "DE"),
    ],
)
def test_a_word_settles_its_letter(text, letters):
    assert hear_letter_words(text) == letters


def test_one_letter_is_changed_only_where_that_is_plain():
    assert with_one_letter_changed("No, it's P as in Peter, not B", "BATEL") == "PATEL"
    assert with_one_letter_changed("It's P, not T", "TATEL") == ""


@pytest.mark.parametrize(
    ("letters", "heard", "name"),
    [
        ("OBRIEN", "O'Brian", "O'Brien"),
        ("MACLEAN", "MacLean", "MacLean"),
        ("MCRAE", "Macray", "McRae"),
        ("WHITFIELD", "Wit Field", "Whitfield"),
    ],
)
def test_letters_are_written_as_a_name(letters, heard, name):
    assert written_like(letters, heard) == name


@pytest.mark.parametrize(
    ("heard", "street"),
    [
        ("Gerard Street East", "Gerrard Street East"),
        ("Birch Mount Road", "Birchmount Road"),
        ("Bath Hurst Street", "Bathurst Street"),
        ("Birch Road", "Birch Road"),
        ("Gerard Avenue", "Gerard Avenue"),
        ("Maple Avenue", "Maple Avenue"),
    ],
)
def test_a_street_is_taken_for_a_known_one_only_if_it_sounds_like_it(heard, street):
    assert known_street(heard, STREETS) == street


def test_a_name_between_two_places_is_neither():
    assert sounds_like("Bolten", ["Bolton", "Boltan"]) == ""
