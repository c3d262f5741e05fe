"""The YAML of a business file: every value as the text that was typed, with its line."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import NamedTuple, Self

import yaml
from django.utils.text import Truncator
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from yaml.reader import ReaderError

from ori.files.bounded_yaml import BoundedLoader
from ori.files.plaintext import INVISIBLE, Unreadable, decode, unfenced

LARGEST = 500_000
NOTHING = {"", "~", "null", "Null", "NULL"}
TRUTHS = dict.fromkeys(["true", "yes", "y", "on", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "off", "0"], False
)


class Remark(NamedTuple):
    # 0 for the file as a whole.
    line: int
    words: str


class Mistaken(Exception):
    def __init__(self, *mistakes: Remark) -> None:
        self.mistakes = sorted(dict.fromkeys(mistakes), key=lambda each: each.line)
        super().__init__(*self.mistakes)


@dataclass
class Report:
    mistakes: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)


@dataclass(frozen=True)
class Entry:
    """One value. Asked for a shape that it does not have, it reports that and gives None."""

    node: Node
    key: str
    line: int
    report: Report

    def refuse(self, words: str) -> None:
        self.report.mistakes.append(self._remark(words))

    def note(self, words: str) -> None:
        self.report.notes.append(self._remark(words))

    @property
    def is_text(self) -> bool:
        return isinstance(self.node, ScalarNode)

    def text(self) -> str | None:
        if not isinstance(self.node, ScalarNode):
            self.refuse("Expected one value. If it has a colon or brackets, put it in quotes.")
            return None
        typed = INVISIBLE.sub("", self.node.value).strip()  # An escape can write any of them.
        if self.node.style:
            return typed
        # A word processor curls quotation marks, and YAML then takes them for letters.
        is_curled = typed.startswith("“") and typed.endswith("”")
        return "" if typed in NOTHING else typed[1:-1] if is_curled else typed

    def truth(self) -> bool | None:
        typed = self.text()
        if typed is not None and typed.lower() not in TRUTHS:
            self.refuse(f"Write yes or no, not {quoted(typed)}.")
        return TRUTHS.get((typed or "").lower())

    def items(self) -> list[Self] | None:
        """A list, whose brackets may be left off."""
        if isinstance(self.node, SequenceNode):
            nodes = self.node.value
        elif self.is_text:
            words = (self.text() or "").split(",")
            nodes = [ScalarNode("", each, self.node.start_mark) for each in words]
        else:
            self.refuse("Expected a list. Start each of its items with a dash and a space.")
            return None
        items = [replace(self, node=each, line=_line_of(each)) for each in nodes]
        return [each for each in items if not each.is_text or each.text()]

    def members(self) -> list[Self] | None:
        if not isinstance(self.node, MappingNode):
            if self.is_text and not self.text():
                return []
            self.refuse("Expected keys and values. Put a colon and a space after each key.")
            return None
        keys = [(replace(self, node=key, line=_line_of(key)), x) for key, x in self.node.value]
        return [replace(key, node=x, key=name) for key, x in keys if (name := key.text())]

    def keyed(self, known: Mapping[str, str]) -> dict[str, Self] | None:
        """Its members by key. `known` has each key, and other names that might be tried for it."""
        if (members := self.members()) is None:
            return None
        found: dict[str, Self] = {}
        for member in members:
            key = plainly(member.key)
            if known.get(key) != key:
                member.refuse(f"No such key. {suggestion(key, known)}")
            elif key in found:
                member.refuse(f"This is also on line {found[key].line}. Keep one of them.")
            else:
                found[key] = member
        return found

    def _remark(self, words: str) -> Remark:
        return Remark(self.line, f"{Truncator(self.key).chars(40)}: {words}" if self.key else words)


def parse(data: bytes) -> Entry:
    """Raises Mistaken if it is not one YAML document."""
    if len(data) > LARGEST:
        raise Mistaken(Remark(0, f"A business file holds at most {LARGEST:,} bytes."))
    try:
        text = unfenced(decode(data)).expandtabs(2)
        roots = [root for root in yaml.compose_all(text, BoundedLoader) if root.value]
    except Unreadable as error:
        raise Mistaken(Remark(0, f"This cannot be read: {error}.")) from error
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise Mistaken(Remark(line, "YAML forbids a control character here.")) from error
    except yaml.MarkedYAMLError as error:
        raise Mistaken(_not_yaml(error)) from error
    if not roots:
        raise Mistaken(Remark(1, "This is empty. A business file starts with its slug."))
    if len(roots) > 1:
        raise Mistaken(Remark(_line_of(roots[1]), "A file holds one business. Here is a second."))
    return Entry(roots[0], "", _line_of(roots[0]), Report())


def plainly(words: str) -> str:
    """Letter case, spaces and hyphens make no difference to a key or a choice."""
    return "_".join(words.casefold().replace("-", " ").split())


def quoted(typed: str) -> str:
    return f"“{Truncator(typed).chars(40)}”"


def suggestion(typed: str, known: Mapping[str, str]) -> str:
    if close := get_close_matches(typed[:100], known, n=1, cutoff=0.7):
        return f"Did you mean {known[close[0]]}?"
    choices = list(dict.fromkeys(known.values()))
    if len(choices) > 15:
        return "`ori business export` shows what is expected."
    return f"Choose from {', '.join(choices)}."


def _line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1


def _not_yaml(error: yaml.MarkedYAMLError) -> Remark:
    """An unclosed bracket or quote is noticed long after the line that has the fault."""
    is_unclosed = any(word in (error.context or "") for word in ("flow", "quoted", "simple key"))
    mark = (is_unclosed and error.context_mark) or error.problem_mark
    advice = (
        "Check its colon, and that its brackets and quotes are closed."
        if is_unclosed
        else "Check its indentation, and put quotes around a value that has a colon."
    )
    return Remark(mark.line + 1 if mark else 1, f"This is not YAML ({error.problem}). {advice}")
