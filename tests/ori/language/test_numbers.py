import pytest
from hypothesis import given
from hypothesis import strategies as st
from num2words import num2words

from ori.language import hindi_numbers
from ori.language.amounts import read_amount
from ori.language.numbers import digitise


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("forty-two Maple", "42 Maple"),
        ("One twenty three King St.", "123 King St."),
        ("four four Elm", "44 Elm"),
        ("double four Elm", "44 Elm"),
        ("twelve oh five", "1205"),
        ("two hundred and ten", "210"),
        ("a hundred Queen and Bay", "100 Queen and Bay"),
        ("twelve hundred Bay, unit four", "1200 Bay, unit 4"),
        ("Oh, it’s ninety Fifth Avenue", "Oh, it’s ninety Fifth Avenue"),
        ("forty-two Fifth Avenue", "42 Fifth Avenue"),
        ("the first one, twenty-first floor", "the first one, twenty-first floor"),
        ("one moment, no one's home", "one moment, no one's home"),
        ("One Yonge Street", "1 Yonge Street"),
    ],
)
def test_digitise(said, written):
    assert digitise(said) == written


@given(st.integers(0, 10**9))
def test_reads_what_another_library_writes(number):
    assert digitise(num2words(number).replace(",", "")) == str(number)


@given(st.text(alphabet="bcdkXYZ 019,.-'’\n"))
def test_other_text_is_untouched(text):
    assert digitise(text) == text


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("dedh sau", 150),
        ("ढाई हज़ार", 2500),
        ("sawa lakh", 125_000),
        ("paune do lakh", 175_000),
        ("sadhe teen hazaar", 3500),
        ("atthaais hazaar paanch sau", 28_500),
        ("athaees hajar", 28_000),
        ("1.5 lakh", 150_000),
        ("दो लाख पैंतीस हजार सात सौ दो", 235_702),
        ("two and a half grand", 2500),
        ("one point two million", 1_200_000),
    ],
)
def test_amounts(said, value):
    words = hindi_numbers.normalised(said).split()
    assert read_amount(words, 0) == (value, len(words))


def test_both_scripts_have_every_number_below_a_hundred():
    for roman in (True, False):
        values = {value for word, value in hindi_numbers.NUMBERS.items() if word.isascii() == roman}
        assert values == set(range(100))
    landmarks = ["unnis", "untis", "untalis", "unchas", "unsath", "unhattar", "unasi", "navasi"]
    assert [hindi_numbers.number(word) for word in landmarks] == list(range(19, 90, 10))
