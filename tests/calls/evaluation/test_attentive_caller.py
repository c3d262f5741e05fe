"""The spoken caller, over a line whose mishearings are scripted."""

import re

import pytest

from calls.simulation.playing import Conditions, play
from calls.simulation.runner import simulate
from calls.simulation.scenario import parse_scenarios
from calls.simulation.verdict import shortfalls
from calls.speech.transcript import Transcript

(SCENARIO,) = parse_scenarios(
    """
name: corrects the number
now: 2027-03-01T09:30:00-05:00
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Sara Reid
  phone: This number is fine
  address: [It's on Maple Avenue, Forty two]
  time: Tomorrow at ten
  confirm: ["No, it's 44 Maple Avenue", "Yes"]
expect:
  appointment:
    name: Sara Reid
    address: 44 Maple Avenue, Toronto
    starts_at: 2027-03-02T10:00
""",
    "the test",
)


class Mishears:
    def __init__(self, first_try_lost="", **instead):
        self.lost, self.instead = first_try_lost, instead

    def hear(self, text, asking, repeats, hints):
        if text == self.lost and not repeats:
            return Transcript()
        return Transcript(re.sub(r"\w+", lambda word: self.instead.get(word[0], word[0]), text))

    def sounds_the_same(self, one, other):
        alike = {"Sarah": "Sara", "Reed": "Reid"}
        return alike.get(one, one) == alike.get(other, other)


def faults(ear, **options):
    return list(shortfalls(SCENARIO.expect, simulate(SCENARIO, ear=ear, **options), ear))


def test_a_caller_who_is_heard_says_only_the_script(plumbing):
    def said(outcome):
        return [line["text"] for line in outcome.transcript if line["speaker"] == "caller"]

    assert said(simulate(SCENARIO, ear=Mishears())) == said(simulate(SCENARIO))


def test_mishearings_are_put_right_and_the_scripted_correction_still_made(plumbing):
    ear = Mishears("It's on Maple Avenue", Reid="Reed", Maple="Naples", Sara="Sarah")
    outcome = simulate(SCENARIO, ear=ear)
    assert list(shortfalls(SCENARIO.expect, outcome, ear)) == []
    assert faults(ear, attentive=False) != []


def test_a_surname_must_be_right_to_the_letter(plumbing):
    assert faults(Mishears(Sara="Sarah"), attentive=False) == []
    assert faults(Mishears(Reid="Reed"), attentive=False) == [
        'booked name "Sara Reed", not "Sara Reid"'
    ]


@pytest.mark.slow
@pytest.mark.smoke
def test_a_scenario_books_through_the_whole_pipeline_on_a_line_that_echoes(plumbing):
    played = play(SCENARIO, Conditions(voices=["en_US-john-medium"], line="loud-echo"))
    assert played.outcome.disposition == "booked"
    assert played.outcome.appointments[0]["address"] == "44 Maple Avenue, Toronto"
