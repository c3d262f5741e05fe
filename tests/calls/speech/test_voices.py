import pytest
from hypothesis import given
from hypothesis import strategies as st

from calls.speech.voices import DEFAULT_VOICE, phrases, rendered, sentences, speak, voice_files
from ori.ml.weights import WeightsUnavailable


def test_titles_and_initials_end_no_sentence():
    assert sentences(" Thanks, Dr. J. Lee. Is it 4 St. Clair Avenue? Good! ") == [
        "Thanks, Dr. J. Lee.",
        "Is it 4 St. Clair Avenue?",
        "Good!",
    ]


def test_a_sentence_is_rendered_once_whatever_line_it_is_in():
    # Piper never renders a sentence the same way twice.
    question = speak("Is that right?", sample_rate=8000)
    assert len(question) > 8000
    assert speak("Monday. Is that right?", sample_rate=8000).endswith(question)


def test_what_has_been_rendered_is_ready_without_work():
    sound = {"voice": DEFAULT_VOICE, "sample_rate": 8000}
    assert rendered("Only once.", **sound) is None
    assert speak("Only once.", **sound) == rendered("Only once.", **sound)


def test_a_long_sentence_begins_with_a_short_phrase():
    assert phrases("Goodbye, Dana.") == ["Goodbye, Dana."]
    assert phrases("Thanks, Dana.") == ["Thanks,", "Dana."]
    assert phrases("Yes, that's Dana Lee, at forty two Maple Avenue, unit four, North York.") == [
        "Yes, that's Dana Lee,",
        "at forty two Maple Avenue, unit four,",
        "North York.",
    ]


@given(st.lists(st.sampled_from(["one", "seventeen,", "road;", "1,000", "job:"]), min_size=1))
def test_phrases_lose_no_word_and_break_none(words):
    assert " ".join(phrases(" ".join(words))) == " ".join(words)


def test_no_words_make_no_sound():
    assert speak(" ", sample_rate=8000) == b""


def test_a_name_that_is_no_voice_never_reaches_the_hub():
    with pytest.raises(WeightsUnavailable, match="not a Piper voice"):
        voice_files("../../secrets")
