"""A scripted caller, who answers whatever is asked in whatever order."""

import re
from collections import Counter
from collections.abc import Callable

from calls.reception.events import Keyed, Said, Silence
from calls.simulation.scenario import Scenario

Ear = Callable[[str, str, int], str]

UNSCRIPTED = {"check": "Yes", "other": "No thanks"}


class ScriptedCaller:
    def __init__(self, scenario: Scenario, ear: Ear | None = None) -> None:
        self._opening: str | None = scenario.opening
        self._answers = {asking: [line] for asking, line in UNSCRIPTED.items()}
        self._answers.update(scenario.answers.items())
        self._used = Counter[str]()
        self._spoken = Counter[str]()
        self._ear = ear

    def answer(self, asking: str) -> Said | Keyed | Silence | None:
        """The caller's next move, or None when they hang up."""
        line = self._next_line(asking).strip()
        if line.lower() == "<hangup>":
            return None
        if keyed := re.fullmatch(r"<keys (\d+)>", line):
            return Keyed(keyed[1])
        text = line.removeprefix("<interrupt>").strip()
        if self._ear and text.lower() != "<silence>":
            text = self._ear(text, asking, self._spoken[line])
            self._spoken[line] += 1
        if text.lower() in ("", "<silence>"):
            return Silence()
        return Said(text, heard_to_end=not line.startswith("<interrupt>"))

    def _next_line(self, asking: str) -> str:
        if (opening := self._opening) is not None:
            self._opening = None
            return opening
        key = asking if asking in self._answers else "other"
        lines = self._answers[key]
        self._used[key] += 1
        return lines[min(self._used[key], len(lines)) - 1]
