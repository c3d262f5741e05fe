from concurrent.futures import ThreadPoolExecutor

import pytest

from calls.speech.codec import PHONE_RATE
from calls.speech.hallucinations import Reading
from calls.speech.recogniser import recogniser
from calls.speech.transcript import Hints
from ori.booking.streets import Street, StreetList
from ori.dialogue.readers.consent import Consent, hear_consent
from tests.calls.speech import noises


def hear(audio, **hints):
    return recogniser().transcribe(audio, PHONE_RATE, **hints).text.lower()


def test_callers_speaking_at_once_are_each_heard(phoned):
    lines = {"water": "There is water on the floor.", "morning": "Monday morning, please."}
    with ThreadPoolExecutor() as pool:
        heard = list(pool.map(hear, map(phoned, lines.values())))
    assert all(word in text for word, text in zip(lines, heard, strict=True))


def test_a_refusal_is_heard_once_and_as_a_refusal(phoned):
    heard = hear(phoned("No, that is wrong."), asking="confirm", hints=Hints({"address": ["Yes"]}))
    assert heard.startswith("no")
    assert heard.count("wrong") == 1


def test_no_vocabulary_is_too_long_or_too_strange(phoned):
    vocabulary = ["<|endoftext|>", "北京", *(f"District {number}" for number in range(900))]
    assert "street" in hear(
        phoned("It is on King Street."), asking="address", hints=Hints({"address": vocabulary})
    )


@pytest.mark.parametrize("audio", [b"", bytes(2), bytes(2 * PHONE_RATE * 3)], ids=len)
def test_silence_is_nothing(audio):
    assert hear(audio, asking="job", hints=Hints({"job": ["leak"]})) == ""


@pytest.mark.parametrize("noise", [noises.hiss, noises.beep, noises.knock])
def test_noise_is_nothing(noise):
    assert {hear(noises.on_the_line(noise, seed), asking="confirm") for seed in range(4)} == {""}


@pytest.mark.parametrize(("again", "heard"), [(" Yeah.", "yes"), (" Ugh.", "")])
def test_a_lone_clipped_yes_is_read_again_before_it_is_dropped(phoned, monkeypatch, again, heard):
    readings = [Reading(text, -1.2, 0.12, ran_on=False) for text in (" Yes", again)]
    monkeypatch.setattr(recogniser(), "_read", lambda *_: readings.pop(0))
    assert hear(phoned("Yes please."), asking="confirm") == heard


@pytest.mark.parametrize("coughs", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_a_cough_never_answers(coughs):
    heard = [hear(noises.on_the_line(noises.cough, n), asking="confirm") for n in range(coughs)]
    answers = ("yes", "yeah", "yep", "ok", "sure", "right", "huh", "thank", "bye")
    assert [text for text in heard if any(word in text for word in answers)] == []
    assert [text for text in heard if hear_consent(text) is Consent.YES] == []


@pytest.mark.slow
def test_speech_longer_than_a_window_is_heard_to_its_end(phoned):
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
    story = "On {} the water came through the ceiling again, and we had to move all the furniture."
    audio = b"".join(phoned(story.format(day)) for day in days) + phoned("Please send a plumber.")
    assert len(audio) > 2 * PHONE_RATE * 30

    heard = hear(audio)

    assert "monday" in heard
    assert "send" in heard


def test_a_listed_street_is_heard_where_whisper_alone_spells_another(phoned):
    streets = [Street("Kyng Street", numbers="42"), Street("Kong Street", numbers="40")]
    heard = recogniser().transcribe(
        phoned("It's forty two King Street."),
        PHONE_RATE,
        asking="address",
        hints=Hints(all_streets=StreetList(streets)),
    )
    assert "42 Kyng Street" in heard.text
    assert len(heard.confidence) == len(heard.text.split())


def test_a_known_street_does_not_replace_one_that_was_plainly_said(phoned):
    hints = Hints(some_streets=StreetList([Street("Keene Street")]))
    assert "king" in hear(phoned("It's forty two King Street."), asking="address", hints=hints)


def test_a_draft_changes_nothing_that_is_heard(phoned):
    audio = phoned("The tap in the kitchen is dripping.")
    drafts = ["", "The tap in the kitchen", "The cat in the hat is sleeping."]
    assert len({hear(audio, hints=Hints(draft=draft)) for draft in drafts}) == 1


def test_whisper_is_surer_of_a_common_name_than_of_a_made_up_one(phoned):
    common, made_up = (
        recogniser().transcribe(phoned(f"My name is David {name}."), PHONE_RATE, asking="name")
        for name in ("Miller", "Quorthanby")
    )
    assert min(made_up.confidence) < 0.5 < common.confidence[-1]
