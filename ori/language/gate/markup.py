"""What belongs to a program and not to speech: tool calls, and slots that nothing filled."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from ori.language.gate.figure import Rule
from ori.language.words import plain

_SLOT = re.compile(r"\{\{\s*(\w+)\s*\}\}|\{\s*(\w+)\s*\}")


def fill(template: str, slots: Mapping[str, str]) -> str:
    """Fill the known slots in one pass. An unknown or empty one stays, for `check` to refuse."""
    return _SLOT.sub(lambda slot: slots.get(slot[1] or slot[2]) or slot[0], template)


_VERBS = (
    "add|book|call|cancel|check|create|end|fetch|find|get|hang|list|look|lookup|make|notify"
    "|reschedule|save|schedule|search|send|set|take|transfer|update"
)
# Never speech, whatever the facts hold. These are looked for in lower case.
_SYNTAX = {
    Rule.TOOL_CALL: re.compile(
        r"""[{\[]\s*["']\w|["']\w{1,40}["']\s?:\s?["'{\[\d]|'{3}|<\||\[/?inst\]"""
        r"|</?(?:tool|function|think|invoke|system)|\b(?:tool|function)[_ ]calls?\b"
        r"|[a-z]_[a-z]{1,30}\(|[a-z]\(\w{1,30} ?=|[a-z]\(\)|\b(?:functions|tools)\.[a-z]"
    ),
    Rule.UNFILLED_SLOT: re.compile(
        r"[{}]|\[[a-z][\w '/-]{2,40}\]|</?[a-z][\w -]{0,40}>|\$[a-z]|%[sd]\b|___|\bxx+\b"
        r"|%\(?[a-z_]{2,40}[%)]"
    ),
}
# A fact may hold one of these: a customer called Null, a product called myHome.
_NAMES = {
    Rule.UNFILLED_SLOT: re.compile(
        # What programs print for a missing value.
        r"(?i:\b(?:undefined|null|nil|invalid date|placeholder|lorem ipsum|tbd|todo)\b|\bn/a\b)"
        r"|\bNaN\b|(?<=[\w,] )None\b"
        # A slot's own name, and the gap that an empty one leaves.
        r"|\b(?:Customer|Caller|Client|First|Business|Company|Your) ?Name\b"
        r"|(?i:\b(?:customer|caller|client|first|last|business|company)_\w{1,20})"
        r"|(?<=[A-Za-z]) ,(?= )|, ?[,.!?](?= |$)"
    ),
    Rule.TOOL_CALL: re.compile(
        # An identifier, outside any web or email address.
        r"(?<![\w@/.=-])(?:[A-Za-z]{2,30}(?:_[A-Za-z0-9]{1,30}){1,6}"
        rf"|[a-z]{{2,30}}(?:[A-Z][A-Za-z]{{1,30}})|(?i:{_VERBS})(?:[A-Z][a-z]{{1,30}}){{1,4}}"
        r")(?![\w@]|\.\w)"
        # The labels of an agent's scratchpad, and talk of using a tool.
        r"|(?im:(?:^|[.!?] |\()(?:action|action input|thought|observation|tool|function"
        r"|final answer|assistant|calling|intent|tone|voice|style|emotion|rewritten|reworded) ?:)"
        # A stage direction.
        r"|(?:^|(?<=[.!?] ))\*[a-z]\w{1,20}s(?: \w{1,20}){0,4}\*"
        r"|(?i:[(*](?:(?:paus|wait|smil|typ|check|end|hang)ing|pauses?|waits?|sighs?|laughs?"
        r"|smiles?|hangs up|ends call|transfers? call|in an? \w{1,20} (?:voice|tone))\b"
        r"(?:[)*]| (?:for the|the call|up|call)\b))"
        r"|(?i:\b(?:call|invok|run|runn|us|trigger|execut|query)(?:e|es|s|ed|ing)? "
        r"(?!an? )(?:[\w'-]{1,20} ){1,4}(?:function|tool|api|endpoint|webhook)\b)"
    ),
}


def markup_in(text: str, allow: Sequence[str]) -> Rule | None:
    lowered = plain(text)
    for rule, pattern in _SYNTAX.items():
        if pattern.search(lowered):
            return rule
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    cased = unicodedata.normalize("NFKC", visible)
    for rule, pattern in _NAMES.items():
        if found := {match[0].casefold() for match in pattern.finditer(cased)}:
            known = {match[0].casefold() for fact in allow for match in pattern.finditer(fact)}
            if found - known:
                return rule
    return None
