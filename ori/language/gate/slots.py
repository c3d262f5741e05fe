"""A model writes `{time}`; code puts the value in."""

import re
from collections.abc import Mapping

_SLOT = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{\s*(\w+)\s*\}")


def fill(template: str, slots: Mapping[str, str]) -> str:
    """Fill the known slots in one pass. An unknown or empty one stays, for `check` to refuse."""
    return _SLOT.sub(lambda slot: slots.get(slot[1] or slot[2]) or slot[0], template)
