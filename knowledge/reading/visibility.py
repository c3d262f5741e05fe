"""Leaves in a page only what a visitor can see, or can open and see."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

import soupsieve
import tinycss2
from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag

from knowledge.reading.money import AMOUNT, with_cents

HIDES = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse))", re.I)
SHOWS = re.compile(r"(?<![\w-])(?:display\s*:\s*(?!none)\w|visibility\s*:\s*visible)", re.I)
STRIKES = re.compile(r"text-decoration[\w-]*\s*:[^;]*line-through", re.I)
# A saved page comes without its style sheets, so the common ones' names are listed.
HIDDEN = "[hidden]:not([hidden=until-found]), .hidden, .d-none, .is-hidden, .hide, .invisible"
SHOWN_WHEN_WIDE = re.compile(
    r"\bd-(?:sm|md|lg|xl)-(?!none)|\b(?:sm|md|lg|xl):(?:block|flex|grid|in)"
)
STRUCK = "s, del, strike, .line-through, .text-decoration-line-through, .strikethrough"
NEVER_SEEN = (
    ".sr-only, .visually-hidden, .screen-reader-text, .material-icons, .material-symbols-outlined"
)
CONTROL = "dt, summary, button, [role=button], [aria-expanded], [onclick]"
FOLDS = re.compile(r"accordion|faq|collaps|toggle|question|answer", re.I)
TARGETS = ("aria-controls", "data-target", "data-bs-target", "href")
MAX_RULES = 300
# Marks the rules that the crawler has copied into a page from the sheets that it links to.
LINKED = "data-linked"


def as_seen(page: BeautifulSoup) -> None:
    own = page.select(f"style:not([media=print], [{LINKED}])")
    # A theme also hides whatever its scripts will reveal, so it is believed only about a price
    # that has another beside it, or that it strikes out.
    linked = _styles(page, page.select(f"style[{LINKED}]"))
    styled = [
        *((tag, style) for tag, style in linked if STRIKES.search(style) or _has_a_rival(tag)),
        *_styles(page, own),
        *((tag, str(tag["style"])) for tag in page.select("[style]")),
    ]
    shown = {id(tag) for tag, style in styled if SHOWS.search(style) and "important" in style}
    hidden = {id(tag): tag for tag in page.select(HIDDEN)}
    for tag, style in styled:
        if HIDES.search(style):
            hidden[id(tag)] = tag
        elif SHOWS.search(style) and not tag.has_attr("hidden"):
            hidden.pop(id(tag), None)
    opened = {
        str(tag[name]).lstrip("#") for name in TARGETS for tag in page.select(f"[{name}]")
    } - {""}
    for tag in [
        tag
        for key, tag in hidden.items()
        if key not in shown and tag.name not in ("html", "body") and not _opens(tag, opened, hidden)
    ]:
        tag.extract()
    for tag in [*page.select(STRUCK), *(tag for tag, style in styled if STRIKES.search(style))]:
        _strike(tag)
    for tag in page.select(NEVER_SEEN):
        tag.extract()
    for tag in page.select("sup, .cents"):
        _lower(tag)


def rules_on_visibility(sheet: str) -> list[tuple[str, str]]:
    """The selector and declarations of each rule that hides, shows or strikes."""
    rules = [
        (tinycss2.serialize(rule.prelude), tinycss2.serialize(rule.content))
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
        if rule.type == "qualified-rule"
    ]
    return [rule for rule in rules if any(x.search(rule[1]) for x in (HIDES, SHOWS, STRIKES))]


def _has_a_rival(tag: Tag) -> bool:
    """Whether it holds a price, as does a neighbour that is styled otherwise."""
    beside = filter(None, [tag.find_previous_sibling(), tag.find_next_sibling()])
    return bool(AMOUNT.search(tag.get_text())) and any(
        _classes(each) != _classes(tag) and AMOUNT.search(each.get_text()) for each in beside
    )


def _styles(page: BeautifulSoup, sheets: Sequence[Tag]) -> Iterator[tuple[Tag, str]]:
    """Each element with the declarations that reach it, in the order that they apply."""
    rules = rules_on_visibility("\n".join(tag.get_text() for tag in sheets))
    if any(HIDES.search(style) or STRIKES.search(style) for _, style in rules):
        # A count of ids and classes stands in for specificity.
        rules.sort(key=lambda rule: (rule[0].count("#"), rule[0].split(",")[0].count(".")))
        for selector, style in rules[-MAX_RULES:]:
            with suppress(soupsieve.SelectorSyntaxError, NotImplementedError):
                yield from ((tag, style) for tag in page.select(selector))


def _opens(tag: Tag, opened: set[str], hidden: dict[int, Tag]) -> bool:
    """Whether it is an accordion's or a tab's panel, or is hidden only on a small screen."""
    if tag.get("id") in opened or tag.get("role") == "tabpanel":
        return True
    if SHOWN_WHEN_WIDE.search(_classes(tag)):
        return True
    control = tag.find_previous_sibling()
    if not isinstance(control, Tag) or id(control) in hidden:
        return False
    following = tag.find_next_sibling()
    if isinstance(following, Tag) and following.name == tag.name != control.name:
        return False  # What the control opens is the one beside it, of which this is an old draft.
    if control.css.match(CONTROL) or control.select_one(CONTROL):
        return "?" in control.get_text() or control.name in ("dt", "summary") or _folds(tag)
    return "?" in control.get_text() and (_folds(tag) or _folds(control))


def _folds(tag: Tag) -> bool:
    return any(FOLDS.search(_classes(each)) for each in [tag, tag.parent] if each)


def _classes(tag: Tag) -> str:
    return " ".join(tag.get_attribute_list("class"))


def _strike(tag: Tag) -> None:
    """The "was" of "was $120, now $99" goes with its price."""
    before = tag.previous_sibling
    if isinstance(before, NavigableString) and AMOUNT.search(tag.get_text()):
        before.replace_with(re.sub(r"(?i)\b(?:was|regularly|reg\.?):?\s*$", "", before))
    if tag.parent:
        tag.replace_with(" ")


def _lower(raised: Tag) -> None:
    pieces = raised.find_all_previous(string=True, limit=4)
    before, text = "".join(map(str, reversed(pieces))), raised.get_text()
    joined = with_cents(before, text)
    if joined != before + text and raised.parent:
        for piece in pieces:
            if piece.strip():
                piece.replace_with(piece.rstrip().removesuffix("."))
                break
            piece.extract()
        raised.replace_with(joined[len(before.rstrip().removesuffix(".")) :])
