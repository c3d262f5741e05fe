"""Whisper at a cost that follows the length of the speech.

Whisper was trained on 30 s windows, and in a shorter one it repeats itself. So only the speech is
encoded, and the silence that would fill the window is stood in for by a summary of its keys and
values, made once.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from joblib import cpu_count
from sklearn.cluster import KMeans

from calls.speech.codec import PHONE_RATE, Samples, resample, through_phone_line, to_samples
from calls.speech.files import whisper_folder
from calls.speech.voices import speak
from calls.speech.whisper_graph import HEAD_WIDTH, write_graphs
from ori.ml.weights import converted

RATE = 16000
FRAME = 320  # samples
WINDOW = 1500  # frames
# Silence that is encoded with the speech, and the frames of the rest that are summarised.
TRAILING, REST_FROM, SUMMARY_ROWS = 10, 300, 64
# Every utterance is brought to this peak, so that its silence is the summary's.
PEAK = 1.2
SAMPLE = "And so it went on for a while."


class Rows(NamedTuple):
    """What one layer attends to. A row with a bias of log(n) counts as n rows."""

    keys: Samples
    values: Samples
    bias: Samples

    def then(self, more: "Rows") -> "Rows":
        return Rows(
            np.concatenate([self.keys, more.keys], axis=2),
            np.concatenate([self.values, more.values], axis=1),
            np.concatenate([self.bias, more.bias], axis=2),
        )


def whisper_dir(size: str) -> Path:
    """The converted `openai/whisper-<size>`. The folder exists only once it is complete."""

    def convert(folder: Path) -> None:
        write_graphs(f"openai/whisper-{size}", folder)
        Whisper(folder, "en")

    return converted(whisper_folder(size), convert)


class Whisper:
    def __init__(self, folder: Path, language: str) -> None:
        shape = json.loads((folder / "config.json").read_bytes())
        generation = json.loads((folder / "generation_config.json").read_bytes())
        self._encoder, self.decoder = (
            _session(folder / f"{x}.onnx") for x in ("encoder", "decoder")
        )
        self._features = FeatureExtractor(feature_size=shape["num_mel_bins"])
        self._tokenizer = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        task = [f"<|{language}|>", "<|transcribe|>"] if generation["is_multilingual"] else []
        self.opening = self._encode("".join(["<|startoftranscript|>", *task, "<|notimestamps|>"]))
        self.end, self.earlier = self._encode("<|endoftext|><|startofprev|>")
        self.no_speech = self.opening[-1] - 1
        self.never = [each for each in generation["suppress_tokens"] if each < self.end]
        self.never_first = generation["begin_suppress_tokens"]
        heads, self._depth = shape["d_model"] // HEAD_WIDTH, shape["encoder_layers"]
        no_keys = np.zeros((heads, HEAD_WIDTH, 0), np.float32)
        self.nothing = _rows(no_keys, no_keys.swapaxes(1, 2))
        if not (summary := folder / "rest.npz").exists():
            self._summarise_rest(summary)
        with np.load(summary) as saved:
            self._rest = [Rows(*layer) for layer in zip(*map(saved.get, Rows._fields), strict=True)]

    def tokens_of(self, words: str) -> tuple[int, ...]:
        # The tokenizer would read <|...|> in a business's words as a control token.
        return tuple(self._encode(f" {words}".replace("|", " ")))

    def _encode(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def decode(self, tokens: Sequence[int]) -> str:
        return self._tokenizer.decode(list(tokens))

    def listen(self, speech: Samples) -> list[Rows]:
        """The audio as each layer of the decoder attends to it."""
        frames = min(WINDOW, len(speech) // FRAME + TRAILING)
        layers = zip(self._layers(speech, frames, self._rest), self._rest, strict=True)
        return [own.then(more) for own, more in list(layers)[self._depth :]]

    def _layers(self, speech: Samples, frames: int, rest: Sequence[Rows]) -> list[Rows]:
        sound = self._features(np.pad(speech, (0, frames * FRAME - len(speech))), padding=0)
        inputs = {
            "spectrogram": (sound - sound.max() + PEAK)[np.newaxis],
            "places": np.arange(frames),
        }
        for layer, (keys, values, bias) in enumerate(rest[: self._depth]):
            bias = np.pad(bias, [(0, 0), (0, 0), (0, frames)])
            inputs |= {f"keys_{layer}": keys, f"values_{layer}": values, f"bias_{layer}": bias}
        outputs = self._encoder.run(None, inputs)
        return list(map(_rows, outputs[::2], outputs[1::2]))

    def _summarise_rest(self, path: Path) -> None:
        """From a window that does hold speech, as the silence after speech is unlike any other."""
        said = through_phone_line(speak(SAMPLE, sample_rate=PHONE_RATE, steady=True), PHONE_RATE)
        speech = to_samples(resample(said, PHONE_RATE, RATE))
        layers = map(_summary, self._layers(speech, WINDOW, [self.nothing] * self._depth))
        keys, values, bias = zip(*layers, strict=True)
        np.savez(path, keys=keys, values=values, bias=bias)


def _rows(keys: Samples, values: Samples) -> Rows:
    return Rows(keys, values, np.zeros_like(keys[:, :1]))


def _summary(layer: Rows) -> Rows:
    """Frames with like keys draw like attention, so each cluster of them becomes one row."""
    heads = []
    for keys, values in zip(layer.keys[..., REST_FROM:], layer.values[:, REST_FROM:], strict=True):
        clusters = KMeans(SUMMARY_ROWS, random_state=0).fit_predict(keys.T)
        members = np.eye(SUMMARY_ROWS, dtype=np.float32)[clusters]
        sizes = members.sum(axis=0, keepdims=True)
        heads.append((keys @ members / sizes, (members / sizes).T @ values, np.log(sizes)))
    return Rows(*map(np.stack, zip(*heads, strict=True)))


def _session(model: Path) -> onnxruntime.InferenceSession:
    """A lone utterance gets every core, and several at once share them."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(4, cpu_count())
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
