"""How the gate reads each kind of figure, at the edges of its grammar.

A row of gate_readings.txt is a model-written line, then each figure found in it: the rule that
refuses it, the facts of which one would back it and, after ">", what it backs if that differs.
"""

from pathlib import Path

from ori.language.gate.rules import figures_in
from ori.language.gate.text import readings


def shown(meanings):
    return ", ".join(sorted(" ".join(map(str, meaning)) for meaning in meanings))


def reading_of(line):
    return "; ".join(
        f"{each.rule}: {shown(each.needs)}"
        + (f" > {shown(each.grants)}" if each.grants != each.needs else "")
        for each in figures_in(readings(line)[0])
    )


def test_readings():
    for row in Path(__file__).with_name("gate_readings.txt").read_text().splitlines():
        line, _, expected = row.partition(" =>")
        assert reading_of(line) == expected.strip(), line
