from hypothesis import given
from hypothesis import strategies as st

from knowledge.answering.quoting import quote
from ori.ml.cross_encoders import Span

WORDS = st.lists(
    st.sampled_from(["tide", "harbour", "It", "rises.", "Boats", "why?", "\n"]), max_size=120
)


def around(text, phrase, **limits):
    start = text.index(phrase)
    return quote(text, Span(start, start + len(phrase), 0), **limits)


@given(WORDS, WORDS, st.integers(30, 400))
def test_a_quote_is_verbatim_fits_and_holds_the_answer(before, after, characters):
    text = " ".join([*before, "forty metres", *after])
    words = around(text, "forty metres", characters=characters)
    assert len(words) <= characters
    assert words.strip("…") in text
    assert "forty metres" in words


def test_a_sentence_that_leans_on_the_one_before_brings_it_along():
    text = "Boats wait. Olsen built the bridge. It opened in 1932. Trains cross daily."
    assert (
        around(text, "1932", characters=99, most=2) == "Olsen built the bridge. It opened in 1932."
    )


def test_a_quote_stops_before_the_next_question_of_an_faq():
    text = "Is there parking? Yes, behind the shop. Can I bring a dog? No."
    assert around(text, "behind", characters=400) == "Yes, behind the shop."
