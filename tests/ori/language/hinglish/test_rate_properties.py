from hypothesis import example, given
from hypothesis import strategies as st
from num2words import num2words

from ori.language import hindi_numbers
from ori.language.hinglish import hear_rate, say_rupees
from tests.ori.language.hinglish.test_rates import NO_RATE


def test_every_listed_spelling_is_read_apart_and_joined():
    for spelling, value in hindi_numbers.NUMBERS.items():
        scale = "hazaar" if spelling.isascii() else "हज़ार"
        for gap in (" ", "") if len(spelling) > 1 else " ":
            assert hear_rate(spelling + gap + scale).rupees == (value * 1000 or None), spelling


@given(st.integers(1, 10**9))
@example(2)
def test_every_amount_ori_can_say_parses_back(rupees):
    assert hear_rate(say_rupees(rupees)).rupees == rupees
    assert hear_rate(f"हम पूरे ट्रिप के {say_rupees(rupees)} दे सकते हैं।").rupees == rupees


@given(st.integers(1, 10**8), st.sampled_from(["en", "en_IN"]))
def test_english_amounts(rupees, language):
    words = num2words(rupees, lang=language).replace(",", "")
    assert hear_rate(f"{words} rupees").rupees == rupees


@given(st.integers(1, 10**7), st.integers(0, 8))
def test_joining_two_words_never_changes_an_amount(rupees, at):
    words = say_rupees(rupees).split()
    words[at : at + 2] = ["".join(words[at : at + 2])]
    assert hear_rate(" ".join(words)).rupees in (rupees, None)


@given(st.text() | st.lists(st.sampled_from([*NO_RATE.split(), "9" * 5000, "point"])).map(" ".join))
def test_any_text_gives_a_whole_amount_or_none(text):
    rupees = hear_rate(text).rupees
    assert rupees is None or (type(rupees) is int and rupees > 0)
