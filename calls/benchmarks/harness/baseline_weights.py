"""Whisper's weights as Pipecat's own service loads them: CTranslate2 int8, made without torch."""

import json
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from ori.config import home
from ori.ml.weights import converted, fetch

Tensors = Mapping[str, NDArray[Any]]


def ctranslate2_dir(size: str) -> Path:
    """The converted `openai/whisper-<size>`. The folder exists only once it is complete."""
    folder = home.cache_dir() / "whisper" / f"{size}-int8"
    return converted(folder, partial(_convert, f"openai/whisper-{size}"))


def _convert(repo: str, folder: Path) -> None:
    folder.mkdir(exist_ok=True)  # An attempt that was cut short is written over.
    shape = json.loads(fetch(repo, "config.json").read_bytes())
    generation = json.loads(fetch(repo, "generation_config.json").read_bytes())
    shutil.copyfile(fetch(repo, "tokenizer.json"), folder / "tokenizer.json")
    tensors = load_file(fetch(repo, "model.safetensors"))

    spec = WhisperSpec(
        shape["encoder_layers"],
        shape["encoder_attention_heads"],
        shape["decoder_layers"],
        shape["decoder_attention_heads"],
    )
    _fill_encoder(spec.encoder, _under(tensors, "model.encoder"))
    _fill_decoder(spec.decoder, _under(tensors, "model.decoder"))
    spec.register_vocabulary(_vocabulary(folder / "tokenizer.json", shape["vocab_size"]))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation.get("lang_to_id", {}).values())
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _vocabulary(tokenizer_file: Path, size: int) -> list[str]:
    ids = Tokenizer.from_file(str(tokenizer_file)).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    return tokens + [f"<|{step * 0.02:.2f}|>" for step in range(size - len(tokens))]


def _under(tensors: Tensors, prefix: str) -> Tensors:
    return {
        name.removeprefix(f"{prefix}."): tensor
        for name, tensor in tensors.items()
        if name.startswith(f"{prefix}.")
    }


def _fill_encoder(spec: Any, tensors: Tensors) -> None:
    _fill_linear(spec.conv1, tensors, "conv1")
    _fill_linear(spec.conv2, tensors, "conv2")
    _fill_stack(spec, tensors)


def _fill_decoder(spec: Any, tensors: Tensors) -> None:
    spec.embeddings.weight = spec.projection.weight = tensors["embed_tokens.weight"]
    _fill_stack(spec, tensors)
    for index, layer in enumerate(spec.layer):
        own = _under(tensors, f"layers.{index}")
        query, key_and_value, output = layer.attention.linear
        _fill_linear(query, own, "encoder_attn.q_proj")
        _fill_linear(key_and_value, own, "encoder_attn.k_proj", "encoder_attn.v_proj")
        _fill_linear(output, own, "encoder_attn.out_proj")
        _fill_norm(layer.attention.layer_norm, own, "encoder_attn_layer_norm")


def _fill_stack(spec: Any, tensors: Tensors) -> None:
    spec.position_encodings.encodings = tensors["embed_positions.weight"]
    _fill_norm(spec.layer_norm, tensors, "layer_norm")
    for index, layer in enumerate(spec.layer):
        own = _under(tensors, f"layers.{index}")
        inputs, output = layer.self_attention.linear
        _fill_linear(inputs, own, "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj")
        _fill_linear(output, own, "self_attn.out_proj")
        _fill_norm(layer.self_attention.layer_norm, own, "self_attn_layer_norm")
        _fill_linear(layer.ffn.linear_0, own, "fc1")
        _fill_linear(layer.ffn.linear_1, own, "fc2")
        _fill_norm(layer.ffn.layer_norm, own, "final_layer_norm")


def _fill_linear(spec: Any, tensors: Tensors, *names: str) -> None:
    """CTranslate2 stacks projections that share an input. Whisper's keys have no bias."""
    weights = [tensors[f"{name}.weight"] for name in names]
    no_bias = np.zeros(len(weights[0]), weights[0].dtype)
    spec.weight = np.concatenate(weights)
    spec.bias = np.concatenate([tensors.get(f"{name}.bias", no_bias) for name in names])


def _fill_norm(spec: Any, tensors: Tensors, name: str) -> None:
    spec.gamma = tensors[f"{name}.weight"]
    spec.beta = tensors[f"{name}.bias"]
