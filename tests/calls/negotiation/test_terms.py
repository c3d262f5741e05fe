"""Tolls, GST and the advance are money too. The sentences are model-written."""

import json
import random
from dataclasses import asdict, replace

import pytest

from calls.benchmarks.freight import HELD_OUT, Row, score
from calls.negotiation import reading
from calls.negotiation.commands import Show
from calls.negotiation.dialogue import step
from calls.negotiation.effects import Suppress
from calls.negotiation.events import Heard, HungUp, Said
from calls.negotiation.state import Outcome, Phase, Terms
from ori.dialogue.commands import Reader
from ori.dialogue.hinglish.classifier import Topic, examples
from ori.language.hinglish.clauses import Term
from ori.language.hinglish.signs import Sign
from tests.calls.negotiation.calls import NOW, STATE, WAYS_IN, Call

AT_TOLLS, AT_ADVANCE = WAYS_IN[Phase.TOLLS], WAYS_IN[Phase.ADVANCE]
AT_READ_BACK = WAYS_IN[Phase.READ_TERMS]


@pytest.mark.parametrize(
    ("included", "extra"),
    [
        ("toll aapko nahi dena", "toll aapko dena hai"),
        ("toll saath mein hai", "toll saath mein nahi hai"),
        ("टोल हम भर देंगे", "टोल हम नहीं भर पाएँगे"),
        ("toll upar se nahi lenge", "toll upar se lenge"),
        ("toll bahar nahi andar hai ji", "toll andar nahi bahar hai ji"),
        ("GST alag hai toll nahi", "GST shaamil hai toll nahi"),
        ("GST alag nahi hai toll bhi nahi", "GST shaamil nahi hai toll bhi nahi"),
        ("including toll excluding GST", "excluding toll including GST"),
    ],
)
def test_a_denial_turns_a_charge_round(included, extra):
    heard = [Call(*AT_TOLLS, text).terms for text in (included, extra)]
    assert [each.tolls_included for each in heard] == [True, False]
    assert [each.words[Term.TOLLS] for each in heard] == [included, extra]


def test_no_gst_is_nothing_more_to_pay():
    assert Call(*WAYS_IN[Phase.GST], "GST nahi lagega").terms.gst_included is True


@pytest.mark.parametrize(
    ("answer", "percent", "rupees"),
    [
        ("aadha", 50, None),
        ("poora", 100, None),
        ("nahi chahiye", 0, None),
        ("poora payment delivery ke baad", 0, None),
        ("paintis hazaar", None, 35_000),
        ("अस्सी परसेंट", 80, None),
        ("50 percent nahi 80 percent", 80, None),
        ("50 percent se kam nahi", 50, None),
        ("bees percent delivery pe baaki pehle", 80, None),
        ("das percent rakh lena baaki sab loading pe", 90, None),
        ("tees percent do baaki baad mein de do", 30, None),
        ("bina advance nahi chalega", None, None),
        ("60 ya 70 percent", None, None),
    ],
)
def test_an_advance_is_read_and_is_no_new_rate(answer, percent, rupees):
    call = Call(*AT_ADVANCE, answer)
    assert (call.terms.advance_percent, call.terms.advance_rupees) == (percent, rupees)
    assert (call.state.phase is Phase.ADVANCE) == (percent is None and rupees is None)
    assert (call.summary.per_trip, call.summary.confirmed) == (44_000, True)


def test_an_unclear_term_is_asked_once_more_and_then_left_in_their_words():
    call = Call(*AT_TOLLS, "toll ka pata nahi")
    assert call.state.phase is Phase.TOLLS and call.said != call.spoken[-2].text
    summary = call.play("mujhe nahi pata", "haan", "aadha", "nahi", "haan").summary
    assert (summary.terms.tolls_included, summary.terms.words["tolls"]) == (None, "mujhe nahi pata")
    assert (summary.outcome, summary.total, summary.saving) == (Outcome.AGREED, None, None)


@pytest.mark.parametrize(
    ("answer", "tolls"),
    [
        ("2500 ke aas paas", (False, None, 2_500)),
        ("do hazaar", (False, None, 2_000)),
        ("do teen hazaar", (False, None, None)),
        ("haan", (False, None, None)),
        ("nahi nahi sab isi mein hai", (True, None, None)),
    ],
)
def test_a_toll_that_is_extra_is_asked_for_in_rupees(answer, tolls):
    call = Call(*AT_TOLLS, "alag hai", answer)
    assert (call.terms.of(Term.TOLLS), call.state.phase) == (tolls, Phase.GST)


def test_terms_are_read_back_with_the_rate():
    call = Call(*AT_TOLLS, "toll alag", "pandrah sau", "GST nahi lagega", "aadha", "nahi")
    said = ("चौवालीस हज़ार", "टोल एक हज़ार पाँच सौ रुपये अलग", "जीएसटी इसी में", "एडवांस पचास परसेंट")
    assert all(each in call.said for each in said)
    assert call.play("haan").summary.total == 45_500


@pytest.mark.parametrize(
    "answer",
    [HungUp(), Said("haan", heard_to_end=False), "achha", "haan shayad", "haan lekin GST alag",
     "theek hai agar payment aaj mile", "soch ke batata hoon", "nahi", "haan Ramu chai le aa"],
)  # fmt: skip
def test_without_a_yes_only_their_words_are_kept(answer):
    summary = Call(*AT_READ_BACK, answer, HungUp()).summary
    assert not (summary.terms.has_values or summary.terms.confirmed or summary.total)
    assert summary.terms.words["advance"] == "aadha"


def test_a_correction_is_read_back_again():
    call = Call(*AT_READ_BACK, "nahi advance 70 percent")
    assert "सत्तर परसेंट" in call.said and not call.summary.terms.confirmed
    assert call.play("haan").summary.terms.advance_percent == 70


def test_a_no_reopens_the_term_that_it_names_or_else_everything():
    assert Call(*AT_READ_BACK, "GST galat hai").state.phase is Phase.GST
    call = Call(*AT_READ_BACK, "nahi")
    assert (call.state.phase, call.terms.has_values) == (Phase.READ_BACK, False)
    again = ("haan", "haan", "haan", "aadha", "nahi")
    summary = call.play(*again, *again).summary
    assert (summary.outcome, summary.confirmed) == (Outcome.NOT_UNDERSTOOD, False)


def test_extras_that_pass_the_ceiling_go_to_a_person():
    call = Call(*AT_TOLLS, "haan", "GST alag", "barah percent", "aadha", "nahi", "haan")
    summary = call.summary
    assert (summary.outcome, summary.total, summary.saving) == (Outcome.ESCALATED, 49_280, -3_280)


def test_extras_named_while_bargaining_count_against_the_ceiling():
    call = Call("50 hazaar", "48 hazaar", "45 hazaar, toll ka 3 hazaar alag")
    assert call.state.phase is Phase.BEST_RATE


def test_terms_cut_short_are_read_back_when_they_ring_again():
    call = Call(earlier=Call(*AT_READ_BACK, HungUp()).state.standing, rang_back=True).play("nahi")
    assert call.state.phase is Phase.READ_TERMS
    assert call.play("haan").summary.total == 44_000


def test_whatever_is_said_a_term_counts_only_as_it_was_read_back_to_a_yes():
    chance = random.Random(19)
    said = [each.text for topic in (Topic.CHARGE, Topic.ADVANCE) for each in examples(topic)]
    start, confirmed = Call(*AT_TOLLS), 0
    for _ in range(40):
        call = Call()
        call.state = start.state
        while call.state.phase is not Phase.ENDED and not call.summary.terms.has_values:
            before = call.state
            call.play(chance.choice([chance.choice(said), "haan", "haan", "nahi", "5 percent"]))
        if call.summary.terms.has_values:
            confirmed += 1
            assert (before.phase, call.rules[-1]) == (Phase.READ_TERMS, "yes")
            assert all(call.summary.terms.of(t) == before.standing.terms.of(t) for t in Term)
    assert confirmed >= 10


def test_a_classifier_cannot_give_the_yes():
    proposals = (Show(Sign.CONFIRMS, reader=Reader.LEARNED, words="x"),)
    assert not Call(*AT_READ_BACK, Heard("x", proposals=proposals)).summary.terms.confirmed


def test_a_stored_utterance_steps_the_same_without_its_readers(monkeypatch):
    state = Call(*AT_TOLLS).state
    heard = reading.read(Said("toll aapko nahi dena"), state, NOW)
    monkeypatch.setattr("calls.negotiation.dialogue.read", pytest.fail)
    assert step(state, replace(heard, text=""), NOW).state.standing.terms.tolls_included is True


def test_a_state_stored_before_terms_were_read_back_opens_unconfirmed():
    stored = json.loads(STATE.dump_json(Call(*AT_TOLLS).state))
    old = {"advance_percent": 50, "advance_rupees": None, "tolls_included": True}
    stored["standing"]["terms"] = old
    del stored["disputes"]
    terms = STATE.validate_python(stored).standing.terms
    assert asdict(terms) == asdict(Terms(**old)) and terms.total(44_000) is None


@pytest.mark.parametrize("phase", WAYS_IN)
@pytest.mark.parametrize(
    "text", ["gaadi nahi hai, aage se rehne dena ye phone", "47 hazaar, aur ab kabhi mat lagana"]
)
def test_a_request_to_stop_is_obeyed_or_asked_about_whatever_else_is_said(phase, text):
    call = Call(*WAYS_IN[phase], text)
    assert Suppress() in call.effects or Suppress() in call.play("haan").effects


def test_the_benchmark_counts_what_it_says():
    assert score(Row("tolls", "toll alag hai", "extra", stop=False))[1] == {"right"}
    assert score(Row("tolls", "toll alag hai", "included", stop=False))[1] == {"misread"}
    assert score(Row("gst", "pata nahi", "extra", stop=False))[1] == {"asked"}
    assert score(Row("confirm", "haan", "no", stop=False))[1] == {"misread", "stored_wrong"}
    assert score(Row("rate", "45 hazaar", None, stop=True))[1] == {"stop_missed"}


def test_few_held_out_replies_are_also_examples():
    """Short ones, such as "toll alag hai", are bound to be."""
    taught = {each.text.casefold() for topic in Topic for each in examples(topic)}
    held_out = [json.loads(line)["text"] for line in HELD_OUT.read_text().splitlines()]
    assert sum(text.casefold() in taught for text in held_out) < len(held_out) / 10
