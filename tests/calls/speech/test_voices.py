import pytest

from calls.speech.voices import sentences, speak, voice_files
from ori.weights import WeightsUnavailable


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


def test_no_words_make_no_sound():
    assert speak(" ", sample_rate=8000) == b""


def test_a_name_that_is_no_voice_never_reaches_the_hub():
    with pytest.raises(WeightsUnavailable, match="not a Piper voice"):
        voice_files("../../secrets")
