import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from calls.speech.listeners import WordsFrame, WordsLostFrame
from calls.speech.transcript import Hints, Transcript
from calls.voice import hearing
from calls.voice.hearing import Hearing, HostedWords
from calls.voice.languages import ENGLISH
from calls.voice.queues import WorkQueue


class Line:
    """Feeds a `Hearing` whose recogniser reports how many seconds of audio it was given."""

    def __init__(self):
        self.detector = SimpleNamespace(heard_until=0.0, voiced_until=0.0)
        self.readings = []
        language = replace(ENGLISH, transcribe=self._transcribe)
        self.hearing = Hearing(8000, self.detector, hints=Hints(), language=language)

    def _transcribe(self, pcm16, rate, *, asking, hints):
        self.readings.append(f"{len(pcm16) / 2 / rate:.1f} {asking}".strip())
        return Transcript(self.readings[-1])

    async def passes(self, seconds, *, voiced):
        self.hearing.record(bytes(2 * round(seconds * 8000)))
        self.detector.heard_until += seconds
        if voiced:
            self.detector.voiced_until = self.detector.heard_until
        self.hearing.anticipate(self.detector.heard_until)
        await asyncio.sleep(0)

    async def words(self):
        return (await self.hearing.recognise(self.detector.heard_until)).text


@pytest.fixture
async def line(monkeypatch):
    """The caller has spoken for a second, and been quiet for a tenth."""
    monkeypatch.setattr(hearing, "sounds_finished", lambda *_: True)
    monkeypatch.setattr(hearing, "RECOGNITION", WorkQueue("test", threads=1))
    line = Line()
    await line.passes(1, voiced=True)
    await line.passes(0.1, voiced=False)
    return line


async def test_recognition_begun_in_a_lull_serves_for_the_pause_that_it_becomes(line):
    await line.passes(0.2, voiced=False)
    assert await line.words() == "1.1"
    assert line.readings == ["1.1"]


async def test_nothing_said_after_a_lull_is_lost(line):
    await line.passes(0.5, voiced=True)
    assert await line.words() == "1.6"


async def test_a_head_start_is_not_used_for_a_different_question(line):
    line.hearing.asking = "phone"
    assert await line.words() == "1.1 phone"


async def test_a_long_story_is_read_in_passages_that_leave_nothing_out(line):
    for _ in range(54):
        await line.passes(1, voiced=True)
    passages = [float(each) for each in (await line.words()).split()]
    assert sum(passages) == pytest.approx(55.1, abs=0.2)
    assert max(passages) <= 20


async def test_the_passages_of_one_turn_are_no_part_of_the_next(line):
    await line.passes(30, voiced=True)
    await line.words()
    line.hearing.begin_utterance()
    assert (await line.hearing.recognise(2)).text == "2.0"


@pytest.fixture
def hosted(line, monkeypatch):
    """A service has sent "Yes.", which covers only half of that second."""
    monkeypatch.setattr(hearing, "HOSTED_DEADLINE_S", 0.01)
    line.hearing.abandon_head_start()
    line.hearing.hosted = words = HostedWords()
    words.spoke_until = 1
    words.add(WordsFrame("Yes.", 0.5, is_all=True))
    return words


async def test_whisper_hears_the_whole_when_a_service_gives_only_a_part(line, hosted):
    assert await line.words() == "1.1"
    assert line.hearing.hosted


async def test_whisper_hears_the_whole_when_a_service_missed_a_part(line, hosted):
    hosted.add(WordsLostFrame(0.7))
    hosted.add(WordsFrame(" Tuesday.", 1.1, is_all=True))
    assert await line.words() == "1.1"
    assert line.hearing.hosted


@pytest.mark.parametrize("has_whisper", [True, False])
async def test_a_service_that_stays_late_is_given_up_if_anything_else_can_hear(
    line, hosted, has_whisper
):
    line.hearing._language = replace(line.hearing._language, can_transcribe=lambda: has_whisper)
    for _ in range(hearing.MOST_LATE_IN_A_ROW):
        await line.words()
    assert (line.hearing.hosted is None) is has_whisper


@pytest.mark.parametrize(("own_patience_s", "waits_s"), [(0, 1.3), (2.5, 0.6)])
async def test_a_service_that_ends_turns_replaces_smart_turn_but_leaves_time_for_a_but(
    line, hosted, monkeypatch, own_patience_s, waits_s
):
    monkeypatch.setattr(hearing, "sounds_finished", lambda *_: False)
    line.hearing.asking, hosted.own_patience_s = "confirm", own_patience_s
    hosted.add(WordsFrame(" That's right.", 1.1, is_all=True))
    heard = await line.hearing.recognise(1.1)
    assert (heard.text, heard.patience_s) == ("Yes. That's right.", waits_s)
