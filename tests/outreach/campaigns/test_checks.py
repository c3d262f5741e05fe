import pytest

from outreach.campaigns.checks import unsupported


@pytest.mark.parametrize("text", ["We'll be there.", "I let the owner know so shall we talk?"])
def test_a_claim_in_empty_words_or_inside_the_question_needs_a_source(text):
    assert unsupported(text, ["We design websites."])


def test_a_greeting_and_a_question_need_none():
    assert unsupported("Hi there! Would you be open to a short call?", []) == []
