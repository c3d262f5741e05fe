"""The parsers' reading of who and where. Each takes its words out and returns the rest, so that a
house number is never read again as a time."""

import re
from collections.abc import Callable
from dataclasses import replace

from ori.dialogue import commands as c
from ori.dialogue.commands import Command, Reader
from ori.dialogue.state import (
    ABOUT_ADDRESS,
    ABOUT_NAME,
    ABOUT_PHONE,
    ABOUT_REASON,
    ABOUT_TOWN,
    REVIEWING,
    Part,
    Phase,
    State,
)
from ori.language import lexicon
from ori.language.emails import find_email
from ori.language.names.likeness import is_one_name
from ori.language.names.parsing import NameMention, find_name
from ori.language.phones import find_extension, find_phone, hear_phone, spoken_digits
from ori.language.places.addresses import STREET_TYPES, find_address, find_town
from ori.language.places.districts import known_place, served_town
from ori.language.words import MONTHS

Found = tuple[Command, str] | None
Parser = Callable[[str, State], Found]

_DIGITS = {"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}
_SOUNDS_LIKE_A_DIGIT = re.compile(rf"\b(?:{'|'.join(_DIGITS)})\b(?=[ ,-]+\d)", re.I)
# Nobody says a dash or a point in "nineteen forty-seven Elm Street", but a recogniser writes one.
_BROKEN_HOUSE_NUMBER = re.compile(
    r"\b(?:\d{1,3}(?:[.-]\d{1,2}){1,3}|\d to \d)(?=,? [A-Z][a-z]+ [A-Z])"
    r"|\b\d+th(?=-[A-Z][a-z])"
)
_BROKEN_AT = re.compile(r"(day|\d(?:st|nd|rd|th))[,.]? it's (?=\d)", re.I)
_BEFORE_A_SPELLING = re.compile(r" that's(?= \w[ -]\w[ -])", re.I)
_HESITATION = re.compile(r"\b(?:uh+|um+|er)\b,?", re.I)
_BEFORE_A_NAME = re.compile(r"^(?:\W*(?:ok(?:ay)?|sure|yeah|it's|put me down(?: as)?)\b)*\W*", re.I)
_SPEAKS_OF_THEMSELVES = re.compile(r"\b(?:i'?m|i am|this is|call me|you're)\b", re.I)
_LAST_DIGITS = re.compile(
    r"\b(?:ends?|ending)\s+(?:in|with)\b|\blast\s+(?:\w+\s+)?(?:digits?|four)\b", re.I
)
# The names of the things in a read-back.
_DETAILS = {
    Phase.SPELLING: r"\bspel|\bwith (?:an?|two|double|one) [a-z](?:'?s)?\b",
    Phase.NAME: r"(?<!street )\b(?:sur)?name\b(?! of)",
    Phase.ADDRESS: r"\b(?:address|street|house)\b",
    Phase.TOWN: r"\b(?:town|city)\b",
    Phase.PHONE: r"\b(?:phone|number)\b",
    Phase.TIME: r"\b(?:time|day|date)\b",
    Phase.JOB: r"\b(?:job|problem)\b",
}
_PARTS = {
    Part.FIRST_NAME: r"\b(?:first|given) name\b",
    Part.LAST_NAME: r"\b(?:last |family |second |sur)name\b",
    Part.HOUSE_NUMBER: r"\b(?:house|street|building) number\b",
    Part.STREET: r"\bstreet\b(?! number| address)",
}


def as_spoken(text: str) -> str:
    """Without the marks that a recogniser puts inside a house number, or between day and hour."""
    text = _BROKEN_AT.sub(r"\1 at ", text)
    return _BROKEN_HOUSE_NUMBER.sub(lambda number: re.sub(r"\D", "", number[0]), text)


def email(text: str, state: State) -> Found:
    if found := find_email(text):
        words = _taken(text, found.rest)
        return c.SetEmail(found.email, reader=Reader.PARSER, words=words), found.rest
    return None


def phone(text: str, state: State) -> Found:
    def heard(rest: str, number: str | None, *, digits: str = "", extension: str = "") -> Found:
        given = (number, extension, "") if number else ("", "", digits)
        command = c.SetPhone(*given, reader=Reader.PARSER, words=_taken(text, rest))
        return (command, rest) if number or digits else None

    region, known = state.business.region, state.details.phone
    mention = find_phone(text, region)
    if state.line.is_spoken and not (mention and mention.number):
        # "Use for one six" was four one six, if that makes the number whole.
        sounded = _SOUNDS_LIKE_A_DIGIT.sub(lambda word: _DIGITS[word[0].lower()], text)
        mention = find_phone(sounded, region) if hear_phone(sounded, region) else mention
    if mention and mention.number:
        return heard(mention.rest, mention.number, extension=mention.extension)
    if known and not mention and (extension := find_extension(text)):
        return heard("", known, extension=extension)
    if known and (ending := _LAST_DIGITS.search(text)):
        said = spoken_digits(re.split(r"(?i)\bnot\b", text[ending.end() :])[0])
        return heard(
            text[: ending.start()], said and hear_phone(known[: -len(said)] + said, region)
        )
    digits = mention.digits if mention else spoken_digits(text)
    if state.phase in ABOUT_PHONE and len(digits) >= 3 and not find_address(text):
        begun = state.digits_so_far
        whole = hear_phone(begun + digits, region) if begun not in ("", digits) else None
        return heard(mention.rest if mention else "", whole, digits=digits)
    # Seven digits in a message are as likely to be an invoice's number.
    is_expected = state.phase not in (Phase.OPENING, Phase.REASON, Phase.MESSAGE)
    return heard(mention.rest, None, digits=digits) if mention and is_expected else None


def name(text: str, state: State) -> Found:
    asked, known = state.phase in ABOUT_NAME, state.details.name
    text = _BEFORE_A_SPELLING.sub("", text) if asked else text
    found = find_name(text, asked=asked, known=known) or (_leading_name(text) if asked else None)
    if known and not asked and (other := _someone_else(text, state)):
        # Aloud, "I'm Erica" may be Eric Smith misheard. In writing it is not Erica Smith.
        found = found if found and state.line.is_spoken else other
    if found is None:
        return None
    last = found.name.split()[-1]
    if not asked and last.lower() in STREET_TYPES and last not in known and "name" not in text:
        return None  # "It's John Street" corrects the address of John Smith, not his name.
    words = _taken(text, found.rest)
    return c.SetName(found.name, found.spelled, reader=Reader.PARSER, words=words), found.rest


def _someone_else(text: str, state: State) -> NameMention | None:
    """An introduction under another name than the one in hand, which takes a clear name."""
    known = state.details.name
    # A bare name is theirs where Ori has just used the wrong one, or asked about them.
    is_about_them = state.phase in {Phase.EMAIL, *REVIEWING, *ABOUT_REASON}
    bare = _leading_name(text) if is_about_them else None
    found = find_name(text) or (bare if bare and not re.search(r"\w", bare.rest) else None)
    if not found or is_one_name(found.name, known) or re.search(r"(?i)name\b|\bspel", text):
        return None
    first, *others = found.name.split()
    is_rare = bool(others) and not any(map(lexicon.is_ordinary, [first, *others]))
    is_clear = lexicon.is_usual_given_name(first) or (
        lexicon.is_given_name(first) and not lexicon.is_ordinary(first)
    )
    if _SPEAKS_OF_THEMSELVES.search(text):
        return found if is_clear or is_rare else None
    # "It's April" and "it's Victoria" may as well be a time or a place.
    is_contrasted = known.split()[0].casefold() in re.findall(r"\w+", found.rest.casefold())
    greets = state.phase in ABOUT_REASON and first.lower() not in MONTHS
    is_a_person = is_clear and (others or is_contrasted or greets)
    return found if is_a_person and not known_place(found.name) else None


def gives_a_full_name(text: str) -> bool:
    return _leading_name(text) is not None


def _leading_name(text: str) -> NameMention | None:
    """A full name that opens the answer, however it stumbles or whatever runs on after it."""
    words = _BEFORE_A_NAME.sub("", _HESITATION.sub("", text)).split()
    words = [word for at, word in enumerate(words) if at == 0 or word != words[at - 1]]
    found = find_name(" ".join(words[:2]), asked=True)
    is_whole = found and " " in found.name
    return replace(found, rest=" ".join(words[2:])) if found and is_whole else None


def address(text: str, state: State) -> Found:
    known, towns = state.details.address, state.business.towns
    is_bare = all(len(x) < 4 and x not in STREET_TYPES for x in re.findall(r"[a-z]+", text.lower()))
    is_a_bare_time = state.phase is Phase.TIME and is_bare  # "230" answers the question asked.
    if is_a_bare_time or not state.business.makes_visits:
        return None
    found = find_address(text, asked=state.phase in ABOUT_ADDRESS, known=known, towns=towns)
    is_far = bool(known.town and towns and not served_town(known.town, towns))
    if is_far and (town := town_named(text, towns)):
        # "Streetsville, it's part of Mississauga."
        heard = replace(found.address if found else known, town=town)
        return c.SetAddress(heard, reader=Reader.PARSER, words=text), ""
    if found:
        words = _taken(text, found.rest)
        heard = found.address
        if re.match(r"[a-z]", heard.town):  # It took in words that led up to the town.
            heard = replace(heard, town=town_named(heard.town, towns) or heard.town)
        return c.SetAddress(heard, reader=Reader.PARSER, words=words), found.rest
    names_a_town = state.phase is Phase.TOWN or (
        state.phase in ABOUT_TOWN and re.match(r"(?i)\W*no\b", text)
    )
    if names_a_town and (town := find_town(text, towns)):
        return c.SetAddress(replace(known, town=town), reader=Reader.PARSER, words=text), ""
    return None


def dispute(text: str) -> c.Dispute | None:
    detail = next((at for at, names in _DETAILS.items() if re.search(names, text, re.I)), None)
    parts = tuple(part for part, names in _PARTS.items() if re.search(names, text, re.I))
    return c.Dispute(detail, parts, reader=Reader.PARSER, words=text) if detail else None


def town_named(text: str, towns: tuple[str, ...]) -> str:
    """A served town or district, anywhere in `text`. The longest name wins."""
    words = re.findall(r"[\w'-]+", text)[:60]
    listed = {town.casefold(): town for town in towns}
    for size in (3, 2, 1):
        for name in (" ".join(words[at : at + size]) for at in range(len(words) - size + 1)):
            place = listed.get(name.casefold()) or known_place(name)
            if place and served_town(place, towns):
                return place
    return ""


def _taken(text: str, rest: str) -> str:
    left = set(re.findall(r"\w+", rest.casefold()))
    return " ".join(word for word in text.split() if word.casefold().strip(",.?!") not in left)
