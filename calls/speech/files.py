"""Where the speech models are kept, for processes that must not load them to find out."""

import re
from pathlib import Path

from ori.config import home
from ori.ml.weights import is_fetched

PIPER_VOICES = "rhasspy/piper-voices"
ESPEAK_HINDI = "espeak-ng:hi"

_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]+)_[A-Z]+)-(?P<name>\w+)-(?P<quality>\w+)")


def whisper_folder(size: str) -> Path:
    return home.cache_dir() / "whisper" / f"{size}-onnx"


def voice_paths(voice: str) -> list[str]:
    """A Piper voice's model and settings within their repository. Empty for any other name."""
    parts = _VOICE_NAME.fullmatch(voice)
    if not parts:
        return []
    model = "/".join([*parts.group("language", "locale", "name", "quality"), f"{voice}.onnx"])
    return [model, f"{model}.json"]


def has_voice(voice: str) -> bool:
    paths = voice_paths(voice)
    return bool(paths) and all(is_fetched(PIPER_VOICES, each) for each in paths)
