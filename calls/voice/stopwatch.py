"""Where the time goes between a caller falling silent and Ori's reply."""

import time
from collections.abc import Callable
from typing import Any

STAGES = ("waiting", "recognition", "dialogue", "speech")


class Stopwatch:
    """Started as the dialogue is told. Waiting is whatever silence no work accounts for."""

    def __init__(
        self,
        silent_from: float,
        recognising: tuple[float, float] = (0, 0),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._clock = clock
        self._told_at = self._replied_at = clock()
        self._silent_from = min(silent_from, self._told_at)
        began, ended = (min(max(at, self._silent_from), self._told_at) for at in recognising)
        self._recognition_s = max(0, ended - began)

    def replied(self) -> None:
        self._replied_at = self._clock()

    def stop(self) -> dict[str, Any]:
        """A turn's `latency_ms`, and its `stage_ms`, which add up to that."""
        seconds = (
            self._told_at - self._silent_from - self._recognition_s,
            self._recognition_s,
            self._replied_at - self._told_at,
            self._clock() - self._replied_at,
        )
        stage_ms = {stage: round(1000 * each) for stage, each in zip(STAGES, seconds, strict=True)}
        return {"latency_ms": sum(stage_ms.values()), "stage_ms": stage_ms}
