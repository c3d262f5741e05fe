import pytest

from knowledge.answering.grounding import is_supported

BRIDGE = (
    "Marta Olsen designed the harbour bridge. It was opened in 1932 and carries two railways. "
    "Some residents claimed that the bridge was unsafe. Does the bridge charge a toll?"
)
FERRY = "The ferry stopped running in 1933."


@pytest.mark.parametrize(
    "sentence",
    [
        "Marta Olsen designed the harbour bridge.",
        "The harbour bridge was designed by Marta Olsen.",
        "The bridge opened in 1932.",
        "In addition, the bridge carries railways.",
    ],
)
def test_what_the_passage_says_is_kept(sentence):
    assert is_supported(sentence, [BRIDGE])


@pytest.mark.parametrize(
    "sentence",
    [
        "The bridge opened in 1923.",
        "The harbour bridge was designed by Marta Jensen.",
        "Marta Olsen did not design the harbour bridge.",
        "The bridge carries three railways.",
        "The bridge is the longest in the country.",
        'Marta Olsen designed the "finest harbour bridge".',
        "No, the bridge carries no railways.",
        "It is.",
    ],
)
def test_what_it_does_not_say_is_dropped(sentence):
    assert not is_supported(sentence, [BRIDGE])


def test_a_sentence_may_draw_on_two_passages():
    sentence = "The bridge opened in 1932 and the ferry stopped in 1933."
    assert is_supported(sentence, [BRIDGE, FERRY])
    assert not is_supported(sentence, [BRIDGE])
    assert not is_supported(sentence, [])
