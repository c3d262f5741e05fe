"""Production logs: a JSON object a line, with nothing in it that a person said or a key.

Any string handed to a logger may be a message's body, a number or a token, and so may an
exception's text. So none is kept: a line holds the wording in the source, ids, and where it failed.
"""

import json
import logging
import traceback
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from enum import Enum
from uuid import UUID

WITHHELD = "[withheld]"
OURS = {"ori", "tenants", "knowledge", "outreach", "calls", "referee"}


class JsonFormatter(logging.Formatter):
    def __init__(self, role: str) -> None:
        super().__init__()
        self.role = role

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "role": self.role,
            "logger": record.name,
            "source": f"{record.module}:{record.lineno}",
            "event": _event(record),
            **_context(record),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            line["trace"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(record.exc_info[2])
            ]
        return json.dumps(line)


def _event(record: logging.LogRecord) -> str:
    if not isinstance(record.msg, str):
        return WITHHELD
    if not record.args:
        # Ori's own wording is constant, which ruff checks. A library's may be an f-string.
        return record.msg if record.name.partition(".")[0] in OURS else WITHHELD
    with suppress(TypeError, ValueError, KeyError):
        if isinstance(record.args, Mapping):
            return record.msg % {name: _harmless(value) for name, value in record.args.items()}
        return record.msg % tuple(map(_harmless, record.args))
    return record.msg


def _harmless(value: object) -> object:
    if isinstance(value, BaseException):
        return type(value).__name__
    if isinstance(value, int | float | Decimal | UUID | Enum):
        return value
    with suppress(ValueError):
        return UUID(str(value))
    return WITHHELD


def _context(record: logging.LogRecord) -> dict[str, object]:
    """Django's request by its route, as a path can hold a token, and Celery's task by its name."""
    context: dict[str, object] = {}
    if match := getattr(getattr(record, "request", None), "resolver_match", None):
        context["route"] = match.route
    if status := getattr(record, "status_code", None):
        context["status"] = status
    if record.name.startswith("celery.") and isinstance(data := getattr(record, "data", 0), dict):
        context["task"] = data.get("name")
    return context
