"""Which spoken details can be relied on. A yes is no proof, as people agree to anything.

A detail is verified if it was on file, or if the recogniser was sure of every word of it and, for
an address, the business's list has it too. Ori asks once about a word that it much doubts.
"""

import re
from collections.abc import Iterable
from itertools import takewhile

from ori.booking.streets import Listing
from ori.dialogue.effects import CheckAddress
from ori.dialogue.flows import mishearing
from ori.dialogue.flows.turn import Turn
from ori.dialogue.meanings import Cue
from ori.dialogue.state import REVIEWING, Part, Phase, State
from ori.dialogue.trust import Understood
from ori.language.numbers import digitise
from ori.language.places.addresses import Address
from ori.language.places.sounds import likeness, street_parts
from ori.language.spelling import letters_of

SURE = 0.8
# Not sure, yet not doubtful enough to ask about.
UNPROVEN = 0.5
# Of every word in the sentence, since a day that is misheard is no longer a day.
SURE_OF_A_TIME = 0.25
# Below these, a part is asked for letter by letter. A surname matters more than a first name.
IN_DOUBT = {Part.FIRST_NAME: 0.15, Part.LAST_NAME: 0.5, Part.STREET: 0.15}
# Letters that sound this much like the word that was said are not read back on their own.
BORNE_OUT = 70

_TEEN_OR_TEN = re.compile(r"(?:1[3-9]|[3-9]0)$")
_MAY_EXPLAIN = {Listing.NO_STREET: [Part.STREET], Listing.NO_NUMBER: mishearing.DOOR}


def take_down(turn: Turn, heard: Understood) -> None:
    """Note how surely each detail in the utterance was heard."""
    state = turn.state
    keeps_asking = heard.piece or heard.questions or heard.says(Cue.REPEAT, Cue.WAIT)
    if state.is_own_doubt and state.phase in (Phase.LETTERS, Phase.DIGITS) and not keeps_asking:
        mishearing.move_on(turn)  # A doubt of Ori's own never stands in the way of a booking.
    if not heard.confidence:
        return
    figures = _least(sure for word, sure in heard.confidence if re.search(r"\d", digitise(word)))
    if heard.name:
        first, last = mishearing.name_parts(heard.name.name).values()
        _note(state, first, confidence_in(first, heard))
        # No recogniser can tell Price from Pryce, however sure it is. Only letters prove a surname.
        _note(state, last, min(confidence_in(last, heard), UNPROVEN))
    if address := heard.address:
        name, kind = street_parts(address.street)
        _note(state, name, min(confidence_in(name, heard), 1.0 if kind else UNPROVEN))
        _note(state, address.number, min(figures, UNPROVEN if _is_slippery(address, heard) else 1))
        _note(state, address.unit, figures)
    if heard.phone:
        _note(state, heard.phone.number, 0.0 if heard.phone.digits else figures)
    if heard.when or heard.picked:
        state.time_confidence = _least(sure for _, sure in heard.confidence)


def take_piece(turn: Turn, heard: Understood) -> None:
    """Letters need no yes of their own if something bears them out. The read-back checks them."""
    state, sure = turn.state, _least(each for word, each in heard.confidence if word != "It's")
    part, is_first_try = state.to_spell[0], state.phase is Phase.LETTERS and not state.spellings
    said, spelled_back = mishearing.words_of(state).get(part, ""), state.spelled_back
    if state.phase is Phase.DIGITS:
        _note(state, heard.piece, sure)
    mishearing.take_down(turn, heard)
    if part is Part.LAST_NAME and state.letters != letters_of(said):
        # The surname was garbled, so nobody can say at which sound the first name ended.
        first = mishearing.words_of(state)[Part.FIRST_NAME]
        if Part.FIRST_NAME not in state.doubted:
            state.confidence[first] = min(state.confidence.get(first, UNPROVEN), UNPROVEN)
    will_be_checked = part is Part.STREET and state.business.has_address_list
    is_borne_out = will_be_checked or sure >= SURE or likeness(said, state.letters) >= BORNE_OUT
    if is_first_try and heard.confidence and is_borne_out:
        letters = state.letters
        mishearing.accept_letters(turn)
        state.spelled.remove(part)
        state.doubted.add(part)
        state.spelled_back = spelled_back
        if letters == heard.piece:
            _note(
                state,
                mishearing.words_of(state)[part],
                1.0 if letters == letters_of(said) else sure,
            )


def part_in_doubt(state: State) -> Part | None:
    if not state.line.is_spoken or state.phase in REVIEWING:
        return None
    words = mishearing.words_of(state)
    doubts = [x for x, least in IN_DOUBT.items() if state.confidence.get(words[x], 1) < least]
    if state.business.has_address_list:
        doubts = [each for each in doubts if each is not Part.STREET]
        if state.listing and state.checked == state.details.address:
            doubts += _MAY_EXPLAIN.get(state.listing, [])
    return next((x for x in doubts if words[x] and x not in state.doubted | state.spelled), None)


def ask(turn: Turn) -> None:
    state = turn.state
    part = part_in_doubt(state)
    assert part
    state.doubted.add(part)
    state.to_spell, state.is_own_doubt = [part], True
    mishearing.ask(turn)


def is_unchecked(state: State) -> bool:
    address = state.details.address
    return state.business.has_address_list and bool(address.street) and address != state.checked


def check_address(turn: Turn) -> None:
    state = turn.state
    turn.effects.append(CheckAddress(state.details.address, exactly=Part.STREET in state.spelled))


def take_listing(turn: Turn, listing: Listing, address: Address) -> None:
    turn.keep(address=address)
    turn.state.checked, turn.state.listing = address, listing


def unverified(state: State) -> tuple[str, ...]:
    """The details that dispatch should not rely on. What was typed is taken as it is."""
    if not state.line.is_spoken:
        return ()
    details, caller, words = state.details, state.caller, mishearing.words_of(state)

    def is_on_file(detail: str, value: str) -> bool:
        return value == getattr(caller, detail) and detail not in caller.unverified

    def are_sure(*values: str) -> bool:
        return all(state.confidence.get(each, 0) >= SURE for each in values if each)

    address = details.address
    is_listed = state.checked == address and state.listing is Listing.FOUND
    verified = {
        "name": is_on_file("name", details.name)
        or (" " in details.name and are_sure(words[Part.FIRST_NAME], words[Part.LAST_NAME])),
        "phone": details.phone == caller.number or are_sure(details.phone),
        "address": not address
        or is_on_file("address", str(address))
        or (is_listed and are_sure(address.number, words[Part.STREET], address.unit)),
        "time": state.time_confidence >= SURE_OF_A_TIME,
    }
    return tuple(detail for detail, is_verified in verified.items() if not is_verified)


def confidence_in(value: str, heard: Understood) -> float:
    """A value that is not among the words as they were written down is in doubt."""
    words = [(letters_of(word), sure) for word, sure in heard.confidence]
    return _least(
        _least(sure for word, sure in words if letters_of(each) in word) for each in value.split()
    )


def _is_slippery(address: Address, heard: Understood) -> bool:
    """Seventeen sounds like seventy, and 35 may be written down as "a third or five"."""
    before = takewhile(lambda each: not re.search(r"\d", digitise(each[0])), heard.confidence)
    follows_a_garble = any(sure < UNPROVEN for _, sure in list(before)[-1:])
    said, kept = (re.sub(r"\D", "", each) for each in (digitise(heard.text), str(address)))
    has_strays = len(said) > len(kept) and not (heard.phone or heard.when)
    return follows_a_garble or has_strays or bool(_TEEN_OR_TEN.search(address.number))


def _least(confidences: Iterable[float]) -> float:
    return min(confidences, default=0.0)


def _note(state: State, value: str, confidence: float) -> None:
    if value:
        state.confidence[value] = max(confidence, state.confidence.get(value, 0))
