"""OpenAI's published Whisper weights, written down once as two ONNX graphs in eight bits.

Rows are frames of audio or tokens. Keys are kept as [head, width, row] and values as
[head, row, width], which is how attention multiplies them.
"""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ori.ml.onnx_graph import RUNTIME_OPS, Graph, Weights
from ori.ml.weights import fetch

HEAD_WIDTH = 64


def write_graphs(repo: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)  # An attempt that was cut short is written over.
    for name in ("config.json", "generation_config.json", "tokenizer.json"):
        shutil.copyfile(fetch(repo, name), folder / name)
    shape = json.loads((folder / "config.json").read_bytes())
    tensors = load_file(fetch(repo, "model.safetensors"))
    (folder / "encoder.onnx").write_bytes(_encoder(_Whisper(tensors, shape)))
    (folder / "decoder.onnx").write_bytes(_decoder(_Whisper(tensors, shape)))


class _Whisper(Graph):
    def __init__(self, tensors: Mapping[str, Weights], shape: Mapping[str, int]) -> None:
        super().__init__()
        self._tensors, self.shape = tensors, shape
        self.inputs: dict[str, type] = {}

    def input(self, name: str, kind: type = np.float32) -> str:
        self.inputs[name] = kind
        return name

    def tensor(self, name: str) -> Weights:
        return self._tensors[f"model.{name}"].astype(np.float32)

    def norm(self, rows: str, name: str) -> str:
        scale, shift = self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")
        return self.op("LayerNormalization", rows, scale, shift)

    def project(self, rows: str, name: str, scale: float = 1) -> str:
        weight = self.tensor(f"{name}.weight")
        bias = np.zeros_like(weight[:, 0]) if "k_proj" in name else self.tensor(f"{name}.bias")
        return self.linear(rows, scale * weight, scale * bias)

    def by_head(self, rows: str, order: list[int]) -> str:
        return self.op("Transpose", self.op("Reshape", rows, [0, -1, HEAD_WIDTH]), perm=order)

    def keys_and_values(self, rows: str, name: str) -> tuple[str, str]:
        return (
            self.by_head(self.project(rows, f"{name}.k_proj"), [1, 2, 0]),
            self.by_head(self.project(rows, f"{name}.v_proj"), [1, 0, 2]),
        )

    def attend(self, rows: str, name: str, keys: str, values: str, bias: str) -> str:
        queries = self.by_head(self.project(rows, f"{name}.q_proj", HEAD_WIDTH**-0.5), [1, 0, 2])
        shares = self.op("Softmax", self.op("Add", self.op("MatMul", queries, keys), bias))
        heads = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.project(self.op("Reshape", heads, [0, -1]), f"{name}.out_proj")

    def attend_to_self(self, rows: str, name: str, layer: int, bias: str) -> tuple[str, str, str]:
        """The rows after it, and the keys and values that it was given followed by their own."""
        normed = self.norm(rows, f"{name}_layer_norm")
        keys, values = self.keys_and_values(normed, name)
        keys = self.op("Concat", self.input(f"keys_{layer}"), keys, axis=2)
        values = self.op("Concat", self.input(f"values_{layer}"), values, axis=1)
        return self.op("Add", rows, self.attend(normed, name, keys, values, bias)), keys, values

    def feed_forward(self, rows: str, name: str) -> str:
        wide = self.project(self.norm(rows, f"{name}.final_layer_norm"), f"{name}.fc1")
        return self.op("Add", rows, self.project(self.gelu(wide), f"{name}.fc2"))

    def gelu(self, rows: str) -> str:
        return self.op("Gelu", rows, domain=RUNTIME_OPS)


def _encoder(graph: _Whisper) -> bytes:
    """From a spectrogram to each encoder layer's keys and values, then each decoder layer's."""
    sound = graph.input("spectrogram")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, shift = graph.tensor(f"{name}.weight"), graph.tensor(f"{name}.bias")
        sound = graph.gelu(graph.op("Conv", sound, kernel, shift, pads=[1, 1], strides=[stride]))
    places = graph.op(
        "Gather", graph.tensor("encoder.embed_positions.weight"), graph.input("places", np.int64)
    )
    rows = graph.op(
        "Add", graph.op("Transpose", graph.op("Squeeze", sound, [0]), perm=[1, 0]), places
    )
    outputs = []
    for layer in range(graph.shape["encoder_layers"]):
        name, bias = f"encoder.layers.{layer}", graph.input(f"bias_{layer}")
        rows, *kept = graph.attend_to_self(rows, f"{name}.self_attn", layer, bias)
        rows = graph.feed_forward(rows, name)
        outputs += kept
    rows = graph.norm(rows, "encoder.layer_norm")
    for layer in range(graph.shape["decoder_layers"]):
        outputs += graph.keys_and_values(rows, f"decoder.layers.{layer}.encoder_attn")
    return graph.finish(graph.inputs, outputs)


def _decoder(graph: _Whisper) -> bytes:
    """From tokens to what may follow the `wanted` ones, and each layer's keys and values."""
    words = graph.tensor("decoder.embed_tokens.weight")
    places = graph.op(
        "Gather", graph.tensor("decoder.embed_positions.weight"), graph.input("places", np.int64)
    )
    rows = graph.op("Add", graph.look_up(words, graph.input("tokens", np.int64)), places)
    outputs = []
    for layer in range(graph.shape["decoder_layers"]):
        name = f"decoder.layers.{layer}"
        rows, *kept = graph.attend_to_self(rows, f"{name}.self_attn", layer, graph.input("mask"))
        audio = (graph.input(f"audio_{part}_{layer}") for part in ("keys", "values", "bias"))
        normed = graph.norm(rows, f"{name}.encoder_attn_layer_norm")
        rows = graph.op("Add", rows, graph.attend(normed, f"{name}.encoder_attn", *audio))
        rows = graph.feed_forward(rows, name)
        outputs += kept
    wanted = graph.op("Gather", rows, graph.input("wanted", np.int64))
    logits = graph.linear(
        graph.norm(wanted, "decoder.layer_norm"), words, np.zeros_like(words[:, 0])
    )
    return graph.finish(graph.inputs, [logits, *outputs])
