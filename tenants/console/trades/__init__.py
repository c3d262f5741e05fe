"""What a new business of each trade starts with. Plain data: one YAML file a trade."""

from dataclasses import dataclass
from datetime import time
from pathlib import Path

import yaml


@dataclass(frozen=True)
class Trade:
    key: str
    name: str
    icon: str
    weekdays: list[int]
    opens: time
    closes: time
    # Values for fields of `Tenant`.
    settings: dict[str, int | bool]
    # Each service's name, and the words that callers use for it.
    services: dict[str, list[str]]
    # How a caller might open.
    examples: list[str]


def _read(file: Path) -> Trade:
    written = yaml.safe_load(file.read_text(encoding="utf-8"))
    written["services"] = {
        name: [word.strip() for word in words.split(",")]
        for name, words in written["services"].items()
    }
    hours = {name: time.fromisoformat(written[name]) for name in ("opens", "closes")}
    return Trade(key=file.stem, **written | hours)


TRADES = {
    key: _read(Path(__file__).with_name(f"{key}.yaml"))
    for key in ("plumbing", "heating", "electrical", "clinic")
}
