from functools import cache
from pathlib import Path

import pytest

from calls.negotiation.dialogue import step
from calls.negotiation.events import Said
from calls.negotiation.rules import EXITS, RULES
from calls.negotiation.state import Phase
from tests.calls.negotiation.calls import NOW, WAYS_IN, Call


def read_corpus():
    for line in Path(__file__).with_name("corpus.txt").read_text().splitlines()[1:]:
        if line.startswith("["):
            phase, rule = line.strip("[]").split()
        else:
            yield Phase(phase), line, rule


CORPUS = list(read_corpus())


@cache
def state_in(phase):
    state = Call(*WAYS_IN[phase]).state
    assert state.phase is phase
    return state


def routed(phase, text):
    return step(state_in(phase), Said(text), NOW).rule


def moved(changed):
    return [
        (each, routed(phase, each))
        for phase, text, rule in CORPUS
        for each in changed(text)
        if routed(phase, each) != rule
    ]


def test_each_utterance_fires_its_rule():
    assert len(CORPUS) >= 130
    assert moved(lambda text: [text]) == []


def test_the_corpus_reaches_every_rule_that_one_utterance_can():
    unreached = {rule.name for rule in (*EXITS, *RULES)} - {rule for _, _, rule in CORPUS}
    second_turns = {"callback_time", "opt_out_confirmed", "opt_out_denied"}
    assert unreached == {"too_many_turns", "nod_over_speech", *second_turns}


def test_joining_any_two_words_moves_at_most_one_routing():
    def joined(text):
        return [text[:at] + text[at + 1 :] for at, char in enumerate(text) if char == " "]

    assert len(changes := moved(joined)) <= 1, changes


@pytest.mark.parametrize("filler", ["arre", "haan", "ji", "अच्छा", "dekho bhai,", "umm", "हाँ जी"])
def test_a_leading_filler_moves_at_most_one_routing(filler):
    assert len(changes := moved(lambda text: [f"{filler} {text}"])) <= 1, changes
