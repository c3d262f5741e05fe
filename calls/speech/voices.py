"""Ori's local voices: Piper, with recently spoken sentences kept ready."""

import json
import re
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

import onnxruntime
from cachetools import LRUCache, cached
from piper import PiperConfig, PiperVoice, SynthesisConfig, espeakbridge
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from calls.speech.codec import resample
from calls.speech.files import ESPEAK_HINDI, PIPER_VOICES, voice_paths
from ori.ml.weights import WeightsUnavailable, fetch

SYNTHESISER = Path(__file__).with_name("espeak_process.py")


def speak_hindi(text: str, sample_rate: int) -> bytes:
    # In a process of its own: the library has one global voice, which Piper's calls are using.
    command = [sys.executable, "-I", str(SYNTHESISER), espeakbridge.__file__, str(ESPEAK_DATA_DIR)]
    output = subprocess.run(
        command, input=text.encode(), stdout=subprocess.PIPE, check=True, timeout=15
    ).stdout
    rate, _, pcm16 = output.partition(b"\n")
    return resample(pcm16, int(rate), sample_rate) if pcm16 else b""


DEFAULT_VOICE = "en_US-ljspeech-medium"
SENTENCE_GAP_S = 0.18
KEPT_BYTES = 16_000_000
# In characters. A sentence that runs on is spoken in phrases, and its first is kept short.
LONGEST_WHOLE, SHORTEST_PHRASE, USUAL_PHRASE = 45, 10, 30

# A stop after an initial or a title ends no sentence.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!\bMrs\.)(?<=[.?!।])\s+")
# It is kept ready, and plays while the name after it is made.
_STOCK_OPENING = re.compile(r"(Thanks,) (?=\S)")
_STEADY = SynthesisConfig(noise_scale=0, noise_w_scale=0, length_scale=1.15)
_loading = threading.Lock()
_keeping = threading.Lock()
_kept = LRUCache[tuple[object, ...], bytes](KEPT_BYTES, getsizeof=len)


def speak(
    text: str, *, voice: str = DEFAULT_VOICE, sample_rate: int, steady: bool = False
) -> bytes:
    """The text as pcm16. A steady voice is flatter, but the same in every run."""
    gap = bytes(2 * round(SENTENCE_GAP_S * sample_rate))
    return gap.join(_render(each, voice, sample_rate, steady) for each in sentences(text))


def rendered(sentence: str, *, voice: str, sample_rate: int) -> bytes | None:
    """What `speak` would return, if that takes no work."""
    with _keeping:
        return _kept.get((sentence, voice, sample_rate, False))


def sentences(text: str) -> list[str]:
    """The pieces that are rendered and cached, so a caller can play one while the next is made."""
    return [each for each in _SENTENCE_END.split(text.strip()) if each]


def phrases(sentence: str) -> list[str]:
    """A long sentence cut at its commas, so that its start can be heard sooner."""
    if opening := _STOCK_OPENING.match(sentence):
        return [opening[1], *phrases(sentence[opening.end() :])]
    if len(sentence) <= LONGEST_WHOLE:
        return [sentence]
    done: list[str] = []
    phrase = ""
    for clause in re.split(r"(?<=[,;:])\s+", sentence):
        enough = len(phrase) >= (USUAL_PHRASE if done else SHORTEST_PHRASE)
        if enough and len(clause) >= SHORTEST_PHRASE:
            done, phrase = [*done, phrase], ""
        phrase = f"{phrase} {clause}".lstrip()
    return [*done, phrase]


def voice_files(voice: str) -> tuple[Path, Path]:
    """The model and its settings."""
    paths = voice_paths(voice)
    if not paths:
        raise WeightsUnavailable(f"{voice!r} is not a Piper voice, such as {DEFAULT_VOICE}.")
    return fetch(PIPER_VOICES, paths[0]), fetch(PIPER_VOICES, paths[1])


def synthesise(sentence: str, voice: str, sample_rate: int, steady: bool) -> bytes:
    # Both engines read [[...]] as raw phonemes, and callers' words are read back to them.
    sentence = re.sub(r"[\[\]]", " ", sentence)
    if voice == ESPEAK_HINDI:
        return speak_hindi(sentence, sample_rate)
    with _loading:
        piper = _load(voice)
    chunks = piper.synthesize(sentence, _STEADY if steady else None)
    pcm16 = b"".join(chunk.audio_int16_bytes for chunk in chunks)
    return resample(pcm16, piper.config.sample_rate, sample_rate)


_render = cached(_kept, key=lambda *arguments: arguments, lock=_keeping)(synthesise)


@cache
def _load(voice: str) -> PiperVoice:
    model, config = voice_files(voice)
    options = onnxruntime.SessionOptions()
    # Idle threads that spin would take the cores that recognition needs next.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return PiperVoice(
        session=onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
        config=PiperConfig.from_dict(json.loads(config.read_bytes())),
    )
