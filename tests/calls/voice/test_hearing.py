import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest
from pipecat.frames.frames import InterimTranscriptionFrame, TranscriptionFrame

from calls.speech.transcript import Hints, Transcript
from calls.voice import hearing
from calls.voice.hearing import Hearing, HostedWords
from calls.voice.languages import ENGLISH
from calls.voice.queues import WorkQueue


@pytest.fixture
def words(monkeypatch):
    """A provider has sent "Yes", without flagging it as its last piece."""
    monkeypatch.setattr(hearing, "HOSTED_SETTLE_S", 0.001)
    words = HostedWords()
    words.add(TranscriptionFrame("Yes", "", ""))
    return words


async def test_a_piece_that_nothing_follows_is_the_whole(words):
    assert await words.complete() == "Yes"


@pytest.mark.parametrize(
    "sign_of_more",
    [HostedWords.caller_resumed, lambda words: words.add(InterimTranscriptionFrame("but", "", ""))],
    ids=["the caller went on", "a draft arrived"],
)
async def test_half_an_answer_is_never_taken_for_the_whole(words, sign_of_more):
    sign_of_more(words)
    words.caller_paused()
    completing = asyncio.create_task(words.complete())
    await asyncio.sleep(0.05)
    words.add(TranscriptionFrame("but not Monday", "", "", finalized=True))
    assert await completing == "Yes but not Monday"


class Line:
    """Feeds a `Hearing` whose recogniser reports how many seconds of audio it was given."""

    def __init__(self):
        self.detector = SimpleNamespace(heard_until=0.0, voiced_until=0.0)
        self.readings = []
        language = replace(ENGLISH, transcribe=self._transcribe)
        self.hearing = Hearing(8000, self.detector, hints=Hints(), hosted=False, language=language)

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
