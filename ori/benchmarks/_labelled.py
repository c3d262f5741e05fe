"""Files of labelled sentences."""

import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError

Row = tuple[str, Any]


def read_rows(path: Path) -> list[Row]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
        return [(row["text"], row["expect"]) for row in map(json.loads, filter(str.strip, lines))]
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise CommandError(
            f"{path} must be JSON lines with `text` and `expect`: {error}"
        ) from error


def share(count: int, total: int) -> float | None:
    return round(count / total, 4) if total else None
