"""Putting right what was misheard. A typed call needs none of this.

Saying a word again mostly gets it misheard again, so Ori changes the code: from the word to its
letters, from letters to a word for each, and from a number to its digits or the keypad.
"""

from dataclasses import replace

from ori.dialogue import lines
from ori.dialogue.commands import Dispute
from ori.dialogue.flows.turn import Turn
from ori.dialogue.state import ABOUT_LETTERS, REVIEWING, Part, Phase, State
from ori.dialogue.trust import Understood
from ori.language.names.respelling import respelled
from ori.language.ordinary_words import PARTICLES
from ori.language.places.addresses import Address
from ori.language.places.districts import served_town
from ori.language.places.sounds import known_street, likeness, sounds_like, street_parts
from ori.language.spelling import letters_of, say_letters, written_like

MOST_SPELLINGS = 4
SAID_AGAIN = 70

NAME = [Part.FIRST_NAME, Part.LAST_NAME]
DOOR = [Part.HOUSE_NUMBER, Part.STREET]
PIECE_BY_PIECE = {Phase.NAME: NAME, Phase.ADDRESS: DOOR}


def as_known(heard: Address, state: State, *, is_sure: bool) -> Address:
    """The address with any street or town that sounds like a known one taken to be it."""
    before, business = state.details.address, state.business
    if heard.street != before.street:
        # Someone who corrects the number says the street again, and means the same one.
        names = (street_parts(each.street)[0] for each in (heard, before))
        if before.street and heard.number != before.number and likeness(*names) >= SAID_AGAIN:
            heard = before.amended(replace(heard, street=before.street))
        elif is_sure or business.has_address_list:
            pass
        elif (street := known_street(heard.street, business.streets)) != before.street:
            heard = replace(heard, street=street)
    if heard.town and heard.town != before.town and not served_town(heard.town, business.towns):
        heard = replace(heard, town=sounds_like(heard.town, business.towns) or heard.town)
    return heard


def note_restated(state: State, heard: Understood) -> None:
    """Call before taking it down. A corrected name is spelled, as is a street corrected twice."""
    if state.phase not in REVIEWING:
        return
    details = state.details
    if heard.name and heard.disputed and (named := [x for x in heard.disputed.parts if x in NAME]):
        heard.name, state.to_spell = None, named
    elif heard.name and not heard.name.spelled and not heard.yes:
        said, known = name_parts(heard.name.name), name_parts(details.name)
        heard.name = replace(heard.name, name=_restated_name(state, said, known))
    if heard.address and heard.address.street != details.address.street:
        state.to_spell += [Part.STREET] if Part.STREET in state.restated else []
        state.restated.add(Part.STREET)


def _restated_name(state: State, said: dict[Part, str], known: dict[Part, str]) -> str:
    """The part that now sounds least as it did is the one that they are putting right."""
    open_parts = [part for part in NAME if part not in state.spelled] or NAME
    changed = [part for part in open_parts if said[part] != known[part] and said[part]]
    name = known | {part: said[part] for part in changed if part not in state.doubted}
    state.to_spell = [part for part in changed if part not in state.doubted]
    if changed and not state.to_spell:
        # It has been spelled, so hearing it again can only mend a letter.
        part = min(changed, key=lambda each: likeness(said[each], known[each]))
        letters = respelled(letters_of(known[part]), letters_of(said[part]), is_disputed=True)
        name[part] = written_like(letters, known[part])
        is_mended = letters != letters_of(known[part]) and part not in state.restated
        state.to_spell = [] if is_mended else [part]
        state.restated.add(part)
    elif not changed:
        unspelled = [part for part in open_parts if known[part] and part not in state.doubted]
        state.to_spell = (unspelled or open_parts)[-1:]
    return " ".join(filter(None, name.values()))


def dispute(turn: Turn, disputed: Dispute) -> bool:
    """True if the part that the caller says is wrong will now be spelled out."""
    state = turn.state
    parts = list(disputed.parts)
    if not parts and disputed.detail is Phase.SPELLING:
        parts = [Part.LAST_NAME]
    elif not parts and disputed.detail is Phase.NAME:
        parts = NAME
    elif not parts and disputed.detail is Phase.ADDRESS:
        parts = DOOR if Part.STREET in state.restated else []
        state.restated.add(Part.STREET)
    state.to_spell = list(parts)
    return bool(parts)


def ask(turn: Turn) -> None:
    state = turn.state
    part = state.to_spell[0]
    if part is Part.HOUSE_NUMBER:
        turn.ask(Phase.DIGITS, keypad=lines.KEYPAD if state.line.has_keypad else "")
    elif part is Part.STREET_TYPE:
        turn.ask(Phase.STREET_TYPE)
    elif state.letters:
        turn.ask(Phase.LETTERS_HEARD, letters=say_letters(state.letters))
    else:
        has_failed = state.spellings or (
            part in state.spelled | state.doubted and not state.is_own_doubt
        )
        turn.ask(Phase.ALPHABET if has_failed else Phase.LETTERS, part=lines.PARTS[part])


def take_down(turn: Turn, heard: Understood) -> None:
    state, address = turn.state, turn.state.details.address
    if state.phase in ABOUT_LETTERS:
        state.letters = _as_meant(heard.piece, state)
        state.spellings += 1
        state.misses = state.stalls = 0
        return
    if state.phase is Phase.DIGITS:
        turn.keep(address=replace(address, number=heard.piece))
    else:
        street = f"{street_parts(address.street)[0]} {heard.piece}"
        turn.keep(address=replace(address, street=street))
    move_on(turn)


def accept_letters(turn: Turn) -> None:
    state, details = turn.state, turn.state.details
    part, letters = state.to_spell[0], state.letters
    state.spelled.add(part)
    if part is Part.STREET:
        name, ending = street_parts(details.address.street)
        known = (street_parts(each)[0] for each in state.business.streets)
        name = next((each for each in known if letters_of(each) == letters), name)
        street = f"{written_like(letters, name)} {ending}".strip()
        turn.keep(address=replace(details.address, street=street))
        state.to_spell += [] if ending else [Part.STREET_TYPE]
    else:
        parts = name_parts(details.name)
        parts[part] = written_like(letters, parts[part])
        turn.keep(name=" ".join(filter(None, parts.values())))
        state.spelled_back = parts[part] if part is Part.LAST_NAME else state.spelled_back
    move_on(turn)


def reject_letters(turn: Turn) -> None:
    """A word that cannot be spelled out does not cost the booking. It stays unverified."""
    state = turn.state
    state.letters = ""
    if state.spellings >= MOST_SPELLINGS:
        state.confidence.pop(words_of(state)[state.to_spell[0]], None)
        state.doubted.add(state.to_spell[0])
        turn.say(lines.WILL_CHECK_SPELLING)
        move_on(turn)


def move_on(turn: Turn) -> None:
    state = turn.state
    state.to_spell, state.letters, state.spellings = state.to_spell[1:], "", 0
    state.misses = state.stalls = 0
    state.is_own_doubt = False


def spell_back(turn: Turn) -> None:
    """Nobody can hear that Reed should be Reid, so a new caller's surname is spelled to them."""
    state = turn.state
    surname = surname_of(state.details.name)
    if surname != state.spelled_back and state.details.name != state.caller.name:
        turn.say(lines.SPELLED_BACK, name=surname, letters=say_letters(surname))


def name_parts(name: str) -> dict[Part, str]:
    """Ana Maria de la Cruz is Ana Maria, and de la Cruz. A lone word is a first name."""
    words = name.split()
    cut = max(1, len(words) - 1)
    while cut > 1 and words[cut - 1].lower() in PARTICLES:
        cut -= 1
    return {Part.FIRST_NAME: " ".join(words[:cut]), Part.LAST_NAME: " ".join(words[cut:])}


def words_of(state: State) -> dict[Part, str]:
    address = state.details.address
    door = {Part.HOUSE_NUMBER: address.number, Part.STREET: street_parts(address.street)[0]}
    return name_parts(state.details.name) | door


def surname_of(name: str) -> str:
    return name_parts(name)[Part.LAST_NAME] or name


def _as_meant(letters: str, state: State) -> str:
    """Letters that come with a word each, or as a correction, are taken as they are."""
    part = state.to_spell[0]
    if part is Part.STREET and state.spellings:
        return letters
    if part is Part.STREET and (known := _as_a_known_street(letters, state)):
        return known
    said = letters_of(words_of(state)[part])
    return respelled(letters, said) if said and state.phase is Phase.LETTERS else letters


def _as_a_known_street(letters: str, state: State) -> str:
    rejected = street_parts(state.details.address.street)[0]
    known = {street_parts(each)[0] for each in state.business.streets} - {rejected}
    return letters_of(sounds_like(letters, known))
