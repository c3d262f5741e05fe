"""What a simulated caller says when a mishearing takes the call off its script."""

from collections.abc import Callable
from datetime import datetime

from ori.booking.details import Details
from ori.dialogue.flows.mishearing import name_parts
from ori.dialogue.state import Part, Phase, State
from ori.language.places.sounds import street_parts
from ori.language.spelling import letters_of, say_letters
from ori.language.spoken import say_phone, say_time
from ori.language.words import MONTHS, WEEKDAYS

NAMED = {
    "last name": "my last name is wrong",
    "first name": "my first name is wrong",
    "street": "the street name is wrong",
    "number": "the house number is wrong",
    "address": "the address is wrong",
    "town": "the city is wrong",
    "phone": "the phone number is wrong",
    "time": "the time is wrong",
}
# Everyday words, as people use, rather than the radio alphabet.
_WORDS = {
    word[0].upper(): word
    for word in """apple butter Charlie David elephant Frank George Henry India John kitchen
    London mother November orange Peter queen Robert sugar Thomas umbrella Victor William x-ray
    yellow zebra""".split()  # noqa: SIM905
}


def wrong_part(
    heard: Details, meant: Details, same: Callable[[str, str], bool], surname_spelled: bool
) -> str:
    """The first thing in a read-back that someone could hear to be wrong, or ""."""
    first, last = name_parts(heard.name).values()
    true_first, true_last = name_parts(meant.name).values()
    here, there = heard.address, meant.address
    street, ending = street_parts(here.street)
    true_street, true_ending = street_parts(there.street)
    misspelled = surname_spelled and letters_of(last or first) != letters_of(
        true_last or true_first
    )
    # Spelling cannot show where a name has a space or an apostrophe.
    is_named = letters_of(heard.name) == letters_of(meant.name)
    wrong = {
        "last name": not is_named
        and true_last
        and (misspelled or not _alike(last, true_last, same)),
        "first name": not is_named
        and (not same(first, true_first) or (misspelled and not true_last)),
        "address": (here.unit, ending) != (there.unit, true_ending),
        "street": not same(street, true_street),
        "number": here.number != there.number,
        "town": here.town != there.town,
        "phone": heard.phone != meant.phone,
        "time": heard.starts_at != meant.starts_at,
    }
    return next((part for part, is_wrong in wrong.items() if is_wrong), "")


def _alike(one: str, other: str, same: Callable[[str, str], bool]) -> bool:
    return letters_of(one) == letters_of(other) or same(one, other)


def restate(part: str, meant: Details, state: State) -> str:
    if part in ("first name", "last name"):
        return f"my name is {meant.name}"
    if part == "phone":
        return f"my number is {say_phone(meant.phone)}"
    if part == "time":
        return f"I said {say_when(meant.starts_at)}" if meant.starts_at else ""
    return f"it's {meant.address}"


def answer(state: State, meant: Details, question: str) -> str:
    """From what the caller means. "" where they have nothing to say but the script."""
    address, on_keypad = meant.address, "keypad" in question and state.misses > 0
    match state.phase:
        case Phase.JOB:
            return meant.job.description if meant.job else ""
        case Phase.NAME:
            return meant.name and f"My name is {meant.name}"
        case Phase.ADDRESS:
            return address.street and str(address)
        case Phase.HOUSE_NUMBER:
            return address.number and f"It's number {address.number}"
        case Phase.DIGITS if on_keypad and address.number.isdigit():
            return f"<keys {address.number}>"
        case Phase.DIGITS:
            return ", ".join(address.number)
        case Phase.STREET_TYPE:
            return f"It's {address.street}"
        case Phase.HOME_TOWN if address.town == state.business.towns[0]:
            return "Yes"
        case Phase.HOME_TOWN | Phase.FAR_TOWN:
            return address.town and f"No, it's in {address.town}"
        case Phase.TOWN:
            return address.town and f"It's in {address.town}"
        case Phase.CALLER_ID if meant.phone == state.caller.number:
            return "Yes"
        case Phase.PHONE if on_keypad and meant.phone:
            return f"<keys {meant.phone.removeprefix('+1').lstrip('+')}>"
        case Phase.CALLER_ID | Phase.PHONE:
            return meant.phone and say_phone(meant.phone)
        case Phase.TIME:
            return say_when(meant.starts_at) if meant.starts_at else ""
        case Phase.SAFETY:
            return "No"
        case Phase.PUT_THROUGH:
            return "No thanks"
        case Phase.LETTERS | Phase.ALPHABET | Phase.LETTERS_HEARD:
            return _spell(state, meant)
        case _:
            return ""


def say_when(slot: datetime) -> str:
    day = f"{WEEKDAYS[slot.weekday()]}, {MONTHS[slot.month - 1]}".title()
    ending = {1: "st", 2: "nd", 3: "rd"}.get(slot.day % 10 * (slot.day // 10 != 1), "th")
    return f"{day} {slot.day}{ending}, at {say_time(slot.time())}"


def _spell(state: State, meant: Details) -> str:
    first, last = name_parts(meant.name).values()
    street = street_parts(meant.address.street)[0]
    word = {Part.FIRST_NAME: first, Part.LAST_NAME: last, Part.STREET: street}[state.to_spell[0]]
    letters = letters_of(word)
    if state.phase is Phase.LETTERS_HEARD:
        return "Yes" if state.letters == letters else "No"
    if state.phase is Phase.LETTERS:
        return say_letters(word) and f"It's {say_letters(word)}"
    return " ".join(f"{letter} for {_WORDS.get(letter, letter)}." for letter in letters)
