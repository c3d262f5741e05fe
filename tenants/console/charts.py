"""Bar charts as plain HTML, which a screen reader can read and dark mode can colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tenants.console.registry import Panel


@dataclass(frozen=True)
class Bar:
    label: str
    figure: str
    # Amounts by series. A plain bar has one, with no name.
    parts: Mapping[str, float]


def chart(
    title: str,
    bars: Sequence[Bar],
    *,
    order: int,
    note: str,
    if_empty: str,
    headline: str = "",
    series: Sequence[str] = ("",),
    upright: bool = False,
    simulated: bool = False,
) -> Panel:
    longest = max((sum(bar.parts.values()) for bar in bars), default=0)
    drawn = [
        {
            "bar": bar,
            "parts": [
                {"name": name, "colour": colour, "amount": amount, "share": amount / longest * 100}
                for colour, name in enumerate(series)
                if (amount := bar.parts.get(name))
            ],
        }
        for bar in (bars if longest else ())
    ]
    context = {
        "bars": drawn,
        "series": series,
        "upright": upright,
        "headline": headline,
        "simulated": simulated,
        "note": note,
        "if_empty": if_empty,
    }
    return Panel(title, "admin/console/chart.html", context, order)
