import asyncio

import pytest
from pipecat.frames.frames import InterimTranscriptionFrame, TranscriptionFrame

from calls.voice import hearing
from calls.voice.hearing import HostedWords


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
