"""Standard input, a line at a time as it is typed, with no line held whole if it is enormous."""

import sys
from collections.abc import Iterator

LONGEST_KB = 100
LONGEST = LONGEST_KB * 1024
TOO_LONG = f"it is too long: the limit is {LONGEST_KB} KB"


def read_lines() -> Iterator[str | None]:
    """None stands for a line that is too long, so that answers stay in step with lines."""
    while line := sys.stdin.buffer.readline(LONGEST + 1):
        if len(line) <= LONGEST or line.endswith(b"\n"):
            yield line.decode("utf-8-sig", errors="replace")
            continue
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(LONGEST)
        yield None
