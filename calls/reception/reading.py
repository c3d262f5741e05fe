"""Everything the parsers and rules can find in one utterance."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime

from calls.reception import cues
from calls.reception.events import Said
from calls.reception.pieces import read_piece
from calls.reception.state import Phase, State
from ori.booking.offers import picked_by_position
from ori.booking.timing import in_context
from ori.dialogue.readers.consent import Consent, hear_consent, is_backchannel
from ori.language.addresses import STREET_TYPES, Address, find_address, find_town
from ori.language.intents import Intent, find_question, hear_intents
from ori.language.jobs import Fit, Job, clauses, find_access_note, find_job
from ori.language.names import NameMention, find_name
from ori.language.phones import find_phone, hear_phone, spoken_digits
from ori.language.sounds import with_known_words
from ori.language.spelling import without_letter_words
from ori.language.urgency import Hazard, Urgency, hear_hazard, hear_urgency
from ori.language.when import When, hear_when

ABOUT_NAME = {Phase.NAME, Phase.SPELLING}
ABOUT_LETTERS = {Phase.LETTERS, Phase.ALPHABET, Phase.LETTERS_HEARD}
ABOUT_A_PIECE = {*ABOUT_LETTERS, Phase.DIGITS, Phase.STREET_TYPE}
ABOUT_TOWN = {Phase.HOME_TOWN, Phase.TOWN, Phase.FAR_TOWN}
ABOUT_ADDRESS = {Phase.ADDRESS, Phase.HOUSE_NUMBER, *ABOUT_TOWN}
ABOUT_PHONE = {Phase.CALLER_ID, Phase.PHONE}
ABOUT_JOB = {Phase.OPENING, Phase.JOB}
REVIEWING = {Phase.READ_BACK, Phase.CORRECTION}
ABOUT_TIME = {Phase.TIME, Phase.WHICH_VISIT, *REVIEWING}


@dataclass
class Reading:
    text: str
    heard_to_end: bool
    backchannel: bool = False
    hazard: Hazard | None = None
    urgent: bool = False
    consent: Consent | None = None
    plain_no: bool = False
    intents: frozenset[Intent] = frozenset()
    question: str = ""
    answer: str = ""

    name: NameMention | None = None
    phone: str = ""
    bad_phone: str = ""
    this_number: bool = False
    address: Address | None = None
    job: Job | None = None
    access: str = ""
    when: When = field(default_factory=When)
    # The day a caller asks about or wants to move from, as opposed to one they want.
    mentioned: When = field(default_factory=When)
    picked: datetime | None = None
    disputed: Phase | None = None
    piece: str = ""

    @property
    def has_values(self) -> bool:
        values = (self.name, self.phone, self.address, self.job, self.when, self.picked)
        return any(values) or bool(self.access or self.piece) or self.this_number


def asks_for_work(text: str) -> bool:
    """False for a question that is only after information."""
    return not find_question(text) or bool(cues.ASKS_FOR_WORK.search(text))


def expects_a_time(state: State) -> bool:
    just_booked = state.phase is Phase.ANYTHING_ELSE and state.visit is not None
    return just_booked or state.phase in ABOUT_TIME


def read(said: Said, state: State, now: datetime) -> Reading:
    """Each parser takes its words out, so a house number is never read again as a time."""
    text = said.text.replace("’", "'")
    if state.line.is_spoken:
        text = cues.BROKEN_HOUSE_NUMBER.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    piece = read_piece(text, state)
    text = without_letter_words(text) if piece else text
    reading = Reading(
        text,
        said.heard_to_end,
        backchannel=is_backchannel(text),
        hazard=hear_hazard(text),
        urgent=hear_urgency(text) is Urgency.URGENT,
        consent=hear_consent(text),
        intents=hear_intents(text),
        question=find_question(text),
    )
    if piece and not reading.intents:
        reading.piece, reading.question, reading.backchannel = piece, "", False
        return reading
    reading.plain_no = reading.consent is not Consent.YES and bool(cues.PLAIN_NO.search(text))
    if state.phase in cues.ALSO_NO and cues.ALSO_NO[state.phase].search(text):
        reading.consent, reading.plain_no = Consent.NO, True
    if state.phase in ABOUT_A_PIECE:
        return reading
    reading.access = find_access_note(text)
    rest = _read_phone(reading, text, state).replace(reading.access, "")
    name_first = state.phase in ABOUT_NAME or state.details.name
    for parser in (_read_name, read_address) if name_first else (read_address, _read_name):
        rest = parser(reading, rest, state)
    _read_when(reading, rest, state, now)
    _read_job(reading, rest, state)
    if reading.question and _is_dealt_with(reading.question, state, now):
        reading.question = ""
    if state.phase in REVIEWING:
        _read_verdict(reading)
    return reading


def _is_dealt_with(question: str, state: State, now: datetime) -> bool:
    """As "Can you come Tuesday?" is, by the time it names. A price may yet be in the FAQ."""
    business, asked = state.business, expects_a_time(state)
    when = hear_when(question, now, asked=asked)
    return bool(
        hear_intents(question) - {Intent.PRICE, Intent.GOODBYE}
        or in_context(when, question, state.wish, state.discussed, asked=asked)
        or picked_by_position(question, state.offered)
        or find_address(question, known=state.details.address, towns=business.towns)
        or find_phone(question, business.region)
        or cues.THIS_NUMBER.search(question)
        or (state.phase in REVIEWING and cues.ASKS_TO_CHANGE.search(question))
    )


def _read_verdict(reading: Reading) -> None:
    text = reading.text
    opening = re.split(r"[,.!]", text)[0]
    opens_with_yes = hear_consent(opening) is Consent.YES
    if reading.consent is Consent.YES and cues.ONE_PART.match(opening):
        reading.consent = None  # "The time is right" agrees to the time and no more.
        return
    # "Yes, Tuesday at ten" is a yes if it only echoes. If it differs, it is taken as a correction.
    if reading.consent is None and opens_with_yes and reading.has_values:
        reading.consent = None if cues.HEDGED.search(text) else Consent.YES
    if reading.consent is not Consent.YES and not reading.question:
        named = next((at for at, part in cues.PARTS.items() if re.search(part, text, re.I)), None)
        reading.disputed = named if named is Phase.SPELLING or not reading.has_values else None


def _read_phone(reading: Reading, text: str, state: State) -> str:
    region, known = state.business.region, state.details.phone
    asked = state.phase in ABOUT_PHONE
    mention = find_phone(text, region)
    if state.line.is_spoken and not (mention and mention.number):
        # "Use for one six" was four one six, if that makes the number whole.
        sounded = cues.SOUNDS_LIKE_A_DIGIT.sub(lambda word: cues.DIGITS[word[0].lower()], text)
        mention = find_phone(sounded, region) if hear_phone(sounded, region) else mention
    digits = mention.digits if mention else spoken_digits(text)
    if mention and mention.number:
        reading.phone = mention.number
    elif known and (ending := cues.ENDING.search(text)):
        said = spoken_digits(re.split(r"(?i)\bnot\b", text[ending.end() :])[0])
        reading.phone = (said and hear_phone(known[: -len(said)] + said, region)) or ""
        return text[: ending.start()]
    elif asked and len(digits) >= 3 and not find_address(text):
        begun = state.digits_so_far
        reading.phone = (begun not in ("", digits) and hear_phone(begun + digits, region)) or ""
        reading.bad_phone = "" if reading.phone else digits
        return mention.rest if mention else ""
    elif mention:
        reading.bad_phone = digits
    elif cues.THIS_NUMBER.search(text) or (asked and cues.THIS_ONE.search(text)):
        reading.this_number = not cues.NEGATED.search(text)
    return mention.rest if mention else text


def _read_name(reading: Reading, text: str, state: State) -> str:
    asked = state.phase in ABOUT_NAME
    known = state.details.name
    mention = find_name(text, asked=asked and not reading.intents, known=known)
    if mention is None:
        return text
    last = mention.name.split()[-1]
    if not asked and last.lower() in STREET_TYPES and last not in known and "name" not in text:
        return text  # "It's John Street" corrects the address of John Smith, not his name.
    reading.name = mention
    return mention.rest


def read_address(reading: Reading, text: str, state: State) -> str:
    known, towns = state.details.address, state.business.towns
    asked = state.phase in ABOUT_ADDRESS
    mention = find_address(text, asked=asked, known=known, towns=towns)
    if mention and state.phase is Phase.TIME and not re.search(r"(?i)[a-z]{4}", text):
        return text  # "230" answers the question that was asked.
    if mention:
        reading.address = mention.address
        return mention.rest
    names_a_town = state.phase is Phase.TOWN or (state.phase in ABOUT_TOWN and reading.plain_no)
    if names_a_town and (town := find_town(text, towns)):
        reading.address = replace(known, town=town)
    return text


def _read_when(reading: Reading, text: str, state: State, now: datetime) -> None:
    if Intent.GIVE_UP in reading.intents:
        text = cues.CALLS_BACK.sub("", text)  # "I'll call back later" wants no later slot.
    if reading.intents & {Intent.HOURS, Intent.CANCEL, Intent.CHECK_VISIT}:
        about = reading.question if Intent.HOURS in reading.intents and reading.question else text
        reading.mentioned = hear_when(cues.ASKS_IF_OPEN.sub("", about), now, asked=False)
        text = text.replace(about, "")
    elif Intent.MOVE in reading.intents and state.phase not in ABOUT_TIME:
        parts = cues.DESTINATION.match(text)
        reading.mentioned = hear_when(parts["from"] if parts else text, now, asked=False)
        text = (parts and parts["to"]) or ""
    choices = {
        Phase.TIME: state.offered,
        Phase.WHICH_VISIT: tuple(visit.starts_at for visit in state.visits),
    }
    reading.when = hear_when(text, now, asked=expects_a_time(state))
    named = reading.when.time or reading.when.date or reading.when.days or reading.when.not_days
    if not named and (picked := picked_by_position(text, choices.get(state.phase, ()))):
        reading.picked, reading.when = picked, When()
    elif state.phase is Phase.WHICH_VISIT:
        reading.mentioned, reading.when = reading.when, When()


def _read_job(reading: Reading, text: str, state: State) -> None:
    question = reading.question
    wants_work = not state.details.job and bool(question) and asks_for_work(question)
    if question and not wants_work:
        text = text.replace(question, "")
    affirmed = re.sub(r"(?i)(?:^|,)\s*(?:it's\s+)?not\s+(?:the|my|a)\s+[\w ]+", ",", text)
    reading.job = find_job(affirmed, state.business.services)
    if reading.job is None and state.line.is_spoken and state.phase is Phase.JOB:
        services = state.business.services
        keywords = [word for service in services for word in service.keywords]
        reading.job = find_job(with_known_words(affirmed, keywords), services)
    if reading.job and wants_work and Intent.PRICE not in reading.intents:
        reading.question = ""
    needs_no_match = not state.business.services and state.phase in ABOUT_JOB
    if needs_no_match and not (reading.job or reading.intents or question or reading.plain_no):
        described = ", ".join(clauses(text))
        reading.job = Job(described, Fit.LIKELY) if len(described.split()) > 1 else None
