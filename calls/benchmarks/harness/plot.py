"""The density benchmark's picture. Matplotlib is one of the `dev` extras."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

COLOURS = {"local": "#1f6fb2", "remote": "#d9730d"}


def draw(levels: Sequence[Mapping[str, Any]], path: Path) -> None:
    figure = Figure(figsize=(10, 3.8), layout="constrained")
    latency, late = figure.subplots(1, 2)
    for speech, colour in COLOURS.items():
        if own := [level for level in levels if level["speech"] == speech]:
            calls = [level["at_once"] for level in own]
            for axes, figure_name, style, label in [
                (latency, "p95_ms", "o-", f"{speech} speech, p95"),
                (latency, "p50_ms", "o:", f"{speech} speech, p50"),
                (late, "late_frames_percent", "o-", f"{speech} speech"),
            ]:
                values = [level[figure_name] for level in own]
                axes.plot(calls, values, style, color=colour, label=label, clip_on=False)
    latency.set(title="Pause before the reply", ylabel="ms")
    late.set(title="Frames of Ori's speech that came too late to play", ylabel="%")
    for axes, least_top in ((latency, 1000), (late, 1)):
        axes.set(xlabel="Calls at once", xticks=sorted({level["at_once"] for level in levels}))
        axes.set_ylim(0, max(least_top, axes.get_ylim()[1]))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.legend(frameon=False)
    figure.savefig(path, dpi=110)
