"""YAML facts. Values are kept as typed, so `no`, `08:00` and `1.50` are not reinterpreted."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import yaml
from yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from yaml.reader import ReaderError

from knowledge.reading.draft import Block, Draft, Heading, Paragraph
from ori.files.bounded_yaml import BoundedLoader
from ori.files.plaintext import Unreadable, decode, tidy, unfenced

MAX_BLOCKS = 100_000
TITLES = ("question", "q", "title", "topic", "name", "id")
TEXTS = ("answer", "a", "text", "fact")
KEYWORDS = ("keywords", "tags")
NOTHING = {"~", "null", "Null", "NULL"}
WRAPPERS = {"facts", "faq", "faqs"}


def read_facts(name: str, data: bytes) -> Iterator[Draft]:
    text = re.sub(r"^\t+", lambda tabs: "  " * len(tabs[0]), unfenced(decode(data)), flags=re.M)
    try:
        roots = list(yaml.compose_all(text, BoundedLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise Unreadable(f"line {line} is not valid YAML: {error.problem}") from error
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise Unreadable(f"line {line} holds a control character, which YAML forbids") from error
    walk = (block for root in roots for block in _facts(root, "", 1))
    blocks = list(islice(walk, MAX_BLOCKS + 1))
    if len(blocks) > MAX_BLOCKS:
        raise Unreadable("it holds too many facts for one file")
    yield Draft(name, "", [block for block in blocks if isinstance(block, Heading) or block.text])


def _facts(node: Node, label: str, level: int) -> Iterator[Block]:
    if (value := _inline(node)) is not None:
        stands_alone = not label or label.endswith("?") or _is_sentence(value)
        yield Paragraph(value if stands_alone or not value else f"{label}: {value}", is_fact=True)
    elif isinstance(node, SequenceNode):
        for item in node.value:
            yield Heading(level, "")
            yield from _entry(item, label, level)
    else:
        yield from _fields(node.value, level)


def _fields(pairs: list[tuple[Node, Node]], level: int) -> Iterator[Block]:
    for key, value in pairs:
        label = _label(key)
        if label == "<<" or label.casefold() in WRAPPERS:
            yield Heading(level, "")
            yield from _facts(value, "", level)
        else:
            yield Heading(level, label)
            yield from _facts(value, label, level + 1)


def _entry(node: Node, label: str, level: int) -> Iterator[Block]:
    """An item of a list. A mapping there describes one thing, so its values stay together."""
    if not isinstance(node, MappingNode):
        yield from _facts(node, label, level)
        return
    simple = {_label(key): text for key, value in node.value if (text := _inline(value))}
    title, text = _first_of(TITLES, simple), _first_of(TEXTS, simple)
    if title:
        yield Heading(level, simple[title])
    # A heading is searched but never quoted, which is what keywords are for.
    if keywords := _first_of(KEYWORDS, simple):
        yield Heading(level + 1, simple[keywords])
    unsaid = {text, keywords, _first_of(["id"], simple)}
    if title and (text or simple[title].endswith("?")):
        unsaid.add(title)
    details = "; ".join(f"{key}: {simple[key]}" for key in simple if key not in unsaid)
    yield Paragraph(f"{simple.get(text, '')} {details}".strip(), is_fact=True)
    yield from _fields([pair for pair in node.value if _inline(pair[1]) is None], level + 1)


def _first_of(wanted: Iterable[str], labels: Iterable[str]) -> str:
    return next((label for name in wanted for label in labels if label.casefold() == name), "")


def _label(key: Node) -> str:
    words = (_inline(key) or "").replace("_", " ")
    return words[:1].upper() + words[1:]


def _is_sentence(text: str) -> bool:
    return text.endswith((".", "!")) and len(text.split()) > 3


def _inline(node: Node) -> str | None:
    """A value that fits in one fact: a scalar, or a list of short ones."""
    if isinstance(node, ScalarNode):
        return "" if node.value in NOTHING and not node.style else tidy(node.value)
    if isinstance(node, SequenceNode) and all(isinstance(each, ScalarNode) for each in node.value):
        items = [text for each in node.value if (text := _inline(each))]
        if not any(_is_sentence(item) or len(item.split()) > 6 for item in items):
            return ", ".join(items)
    return None
