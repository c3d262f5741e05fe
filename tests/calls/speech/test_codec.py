import io
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from calls.speech import codec

EVERY_SAMPLE = np.arange(-32768, 32768).astype("<i2")


def tone(hertz, rate):
    return codec.to_pcm16(0.5 * np.sin(2 * np.pi * hertz * np.arange(rate) / rate))


def loudness(pcm16):
    return float(np.sqrt(np.mean(codec.to_samples(pcm16) ** 2)))


def test_every_code_decodes_as_libsndfile_decodes_it():
    codes = bytes(range(256))
    expected, _ = soundfile.read(
        io.BytesIO(codes), dtype="int16", format="RAW", subtype="ULAW", samplerate=8000, channels=1
    )
    assert codec.mulaw_decode(codes) == expected.tobytes()


def test_every_sample_survives_to_within_its_step():
    after = np.frombuffer(codec.mulaw_decode(codec.mulaw_encode(EVERY_SAMPLE.tobytes())), "<i2")
    before = EVERY_SAMPLE.astype(int)
    assert np.all(np.abs(after - before) <= (np.abs(before) + 132) / 32)


def test_silence_is_the_carriers_silence():
    assert codec.mulaw_encode(bytes(4)) == b"\xff\xff"


def test_the_line_keeps_a_voices_pitch_and_loses_what_is_above_it():
    kept = codec.through_phone_line(tone(440, 44100), 44100)
    assert len(kept) == 2 * codec.PHONE_RATE
    assert np.abs(np.fft.rfft(codec.to_samples(kept))).argmax() == 440
    assert loudness(codec.through_phone_line(tone(6000, 44100), 44100)) < 0.01 < loudness(kept)


def test_loud_samples_clip_rather_than_wrap():
    assert list(np.frombuffer(codec.to_pcm16(np.array([1.5, -1.5])), "<i2")) == [32767, -32768]


@pytest.mark.parametrize("rate", [8000, 16000, 22050, 24000, 44100])
def test_a_stream_cut_anywhere_resamples_as_the_whole_clip_does(rate):
    clip = tone(400, rate)
    cuts = [0, *sorted(np.random.default_rng(rate).integers(len(clip), size=50)), len(clip)]
    stream = codec.Resampler(rate, 8000)
    pieces = [stream.feed(clip[start:end]) for start, end in pairwise(cuts)]
    streamed = codec.to_samples(b"".join([*pieces, stream.feed(b"", last=True)]))
    assert streamed == pytest.approx(codec.to_samples(codec.resample(clip, rate, 8000)), abs=1e-3)
