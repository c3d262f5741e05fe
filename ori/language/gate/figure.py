"""A figure, compared by kind and value rather than by spelling."""

from collections.abc import Hashable
from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    PRICE = "price"
    NUMBER = "number"
    DATE = "date"
    TIME = "time"
    PHONE = "phone"
    LINK = "link"
    COST_PROMISE = "cost_promise"
    ACTION_CLAIM = "action_claim"
    UNFILLED_SLOT = "unfilled_slot"
    TOOL_CALL = "tool_call"
    SELF_TALK = "self_talk"
    DISGUISED = "disguised"
    SAYS_MORE = "says_more"


Meaning = tuple[Hashable, ...]  # a kind, then a value: ("dollar", 90), ("clock", 600)


class Figure(NamedTuple):
    """Something a line states. It passes if one of its `needs` is among the facts' `grants`."""

    rule: Rule
    needs: frozenset[Meaning]
    grants: frozenset[Meaning]


def figure(rule: Rule, *meanings: Meaning, implies: tuple[Meaning, ...] = ()) -> Figure:
    return Figure(rule, frozenset(meanings), frozenset((*meanings, *implies)))
