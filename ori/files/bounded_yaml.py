"""YAML that cannot stand for much more than it says."""

from typing import Any

import yaml

from ori.files.plaintext import Unreadable

DEEPEST = 50
# In characters, each value counting for at least one.
MOST_REPEATED = 1_000_000


class BoundedLoader(yaml.BaseLoader):
    """Reads every value as text, and refuses deep nesting and aliases that repeat too much."""

    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self._size = self._repeated = 0
        self._opened: list[tuple[str | None, int]] = []
        self._sizes: dict[str | None, int] = {}
        self._plain_from_line: int | None = None

    def scan_plain(self) -> Any:
        self._plain_from_line = self.line
        token = super().scan_plain()
        self._plain_from_line = None
        return token

    def peek(self, index: int = 0) -> Any:
        """PyYAML would end [How old is it?] at the question mark, and "Suite #4" at the sign."""
        character = super().peek(index)
        if self._plain_from_line is None:
            return character
        is_on_its_line = self.line == self._plain_from_line
        is_a_number = character == "#" and is_on_its_line and super().peek(index + 1).isdigit()
        return "x" if character == "?" or is_a_number else character

    def get_event(self) -> Any:
        event = super().get_event()  # type: ignore[no-untyped-call]
        match event:
            case yaml.CollectionStartEvent():
                self._opened.append((event.anchor, self._size))
                self._size += 1
                # An alias inside what it names repeats it without end.
                self._sizes[event.anchor] = MOST_REPEATED + 1
            case yaml.CollectionEndEvent():
                anchor, before = self._opened.pop()
                self._sizes[anchor] = self._size - before
            case yaml.ScalarEvent():
                self._sizes[event.anchor] = len(event.value) + 1
                self._size += len(event.value) + 1
            case yaml.AliasEvent():
                self._size += self._sizes.get(event.anchor, 0)
                self._repeated += self._sizes.get(event.anchor, 0)
        if len(self._opened) > DEEPEST:
            raise Unreadable(f"it is nested over {DEEPEST} deep")
        if self._repeated > MOST_REPEATED:
            raise Unreadable(f"its aliases repeat too many characters: over {MOST_REPEATED:,}")
        return event
