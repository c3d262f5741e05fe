"""The schema.org JSON-LD that a page holds for search engines. Any part may have any shape."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

from knowledge.website.outline import LONGEST_LINE, Outline
from ori.files.plaintext import tidy

Node = dict[str, Any]

# What these hold is about someone else.
OTHERS = {"author", "brand", "creator", "manufacturer", "memberOf", "review", "parentOrganization"}
OF_A_BUSINESS = {"address", "telephone", "openingHours", "openingHoursSpecification", "logo"}


def nodes(pages: Sequence[Outline]) -> Iterator[tuple[Node, str]]:
    """Every object, however deep, with its page's address."""
    for page in pages:
        waiting = list(page.data)
        for each in waiting:
            if isinstance(each, dict):
                yield each, page.url
                waiting += [value for key, value in each.items() if key not in OTHERS]
            elif isinstance(each, list):
                waiting += each


def businesses(pages: Sequence[Outline]) -> Iterator[tuple[Node, str]]:
    """A business has hundreds of possible types, so it is known by what is said of it."""
    for node, url in nodes(pages):
        is_one = OF_A_BUSINESS & node.keys() or is_a(node, "Organization", "LocalBusiness")
        if is_one and not is_a(node, "Person", "PostalAddress", "ContactPoint", "Place", "City"):
            yield node, url


def is_a(node: Node, *types: str) -> bool:
    return any(each.rpartition("/")[2] in types for each in texts(node.get("@type")))


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def texts(value: Any) -> list[str]:
    """A string, a thing with a name, or a list of either."""
    named = (each.get("name") if isinstance(each, dict) else each for each in listed(value))
    plain = (html.unescape(each[:LONGEST_LINE]) for each in named if isinstance(each, str))
    return list(filter(None, (tidy(re.sub(r"</?\w[^<>]*>", " ", each)) for each in plain)))


def text(value: Any) -> str:
    return next(iter(texts(value)), "")
