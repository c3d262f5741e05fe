"""Everything the parsers and rules can find in a burst of texts."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime

from ori.booking.offers import picked_by_position
from ori.booking.timing import in_context
from ori.dialogue.readers.consent import Consent, hear_consent
from ori.dialogue.readers.optout import Keyword, keyword
from ori.language.addresses import Address, find_address, find_town
from ori.language.intents import Intent, find_question, hear_intents
from ori.language.jobs import Fit, Job, find_job
from ori.language.names import find_name
from ori.language.phones import find_phone
from ori.language.urgency import Urgency, hear_urgency
from ori.language.when import When, hear_when
from ori.language.words import phrases, spaced
from outreach.assistant.events import Wrote
from outreach.assistant.state import Asking, Facts, Goal, State

ATTACHMENT = "(an attachment)"
MOST_QUESTIONS = 3
REVIEWING = {Asking.READ_BACK, Asking.CORRECTION}
ABOUT_TIME = {Asking.TIME, Asking.WHICH, Asking.TO_BOOK, Asking.TO_MOVE, *REVIEWING}
ABOUT_A_BOOKING = {Intent.CANCEL, Intent.MOVE, Intent.CHECK_VISIT}

_EMAIL = re.compile(r"(?<![\w.+-])\w[\w.+'-]{0,63}@(?:[a-z\d-]{1,63}\.){1,3}[a-z]{2,20}\b", re.I)
_EMAIL_LEAD_IN = re.compile(r"(?:\b(?:and|my|the|e-?mail|address|is|me|at)\b[ :]*)+$", re.I)
# The intent rules speak of appointments, so a call is first called one.
_A_CALL = re.compile(
    r"\b(a|an|the|my|our|that|another)(?: [\w-]+){0,2}? (?:call|meeting|chat|consult\w*|demo)\b"
    r"(?![ -]?back)",
    re.I,
)
_TO_BOOK = phrases("""
    (?:book|schedule|arrange|set up|make|want|like) (?:an?|another) (?:\\w+ )?(?:appointment|visit)
    (?:need|get|have|do|for|on|about) (?:an?|another) appointment; (?:make|like) a booking
    (?:to|can i|can we|could i|could we|please|lets) (?:book|schedule)
    ^(?:book|schedule); book (?:me|us|in)
    (?:can|could|shall|lets) (?:we |i )?(?:talk|chat|meet|speak)(?! to| with); your availability
    (?:are you|is anyone|is someone) (?:free|available); any (?:availability|openings?|slots?)
    what (?:times?|slots?) (?:do you have|are (?:free|open|available))
""")
_TO_VISIT = phrases("""
    (?:you|someone|somebody|anyone) (?:come|stop by|drop by|swing by)
    send (?:someone|somebody|a \\w+)
""")
_NOT_ASKING = re.compile(
    r"\b(?:not|never|no need|do i (?:need|have)|did i|how much|cost|charge)\b(?: \w+){0,5} $"
)
_ANOTHER = phrases("another (?!time|day)\\w+; (?:a second|an additional|one more|a new) \\w+")
_LINK = phrases("zoom; google meet; teams; video; (?:meeting|appointment|call|the|a) link")
_GREETING = phrases("hi; hello; hey; hiya; good (?:morning|afternoon|evening); bonjour; namaste")
_THANKS = phrases("thanks?(?: you)?(?: so much| very much| a lot)?; thx; ty; cheers; merci")
_FILLER = phrases(
    "there; again; ori; ok(?:ay)?; k; great; cool; perfect; nice; got it; sounds good; how are you"
)
_DECLINES = phrases(
    "^(?:no|nope|nah|none|neither|skip|pass); (?:do|does|will) not (?:work|suit); rather not"
)
_HEDGED = phrases("""
    but; no; not; if; or; maybe; instead; though; unless; except; think; guess; wait; actually
    only; provided; long as; probably; might; wrong; change; rather; \\?
""")
_PART = {Asking.NAME: "name", Asking.ADDRESS: "address", Asking.TIME: "time|day|date"}


@dataclass
class Reading:
    text: str
    consent: Consent | None = None
    declines: bool = False
    intents: frozenset[Intent] = frozenset()
    to_book: bool = False
    another: bool = False
    resumes: bool = False
    urgent: bool = False
    small_talk: bool = False
    greets: bool = False
    thanks: bool = False
    has_attachment: bool = False
    asks_for_link: bool = False
    questions: list[str] = field(default_factory=list)

    name: str = ""
    email: str = ""
    phone: str = ""
    address: Address | None = None
    job: Job | None = None
    when: When = field(default_factory=When)
    picked: datetime | None = None
    disputed: Asking | None = None

    @property
    def has_values(self) -> bool:
        return any((self.name, self.email, self.phone, self.address, self.when, self.picked))


def intents_in(text: str) -> frozenset[Intent]:
    return hear_intents(_A_CALL.sub(r"\1 appointment", text))


def read(wrote: Wrote, state: State, facts: Facts, now: datetime) -> Reading:
    """Each parser takes its words out, so a house number is never read again as a time."""
    lines = [line.strip() for line in wrote.text.replace("’", "'").splitlines()]
    resumes = any(keyword(line) is Keyword.BOT for line in lines)
    lines = [line for line in lines if line and keyword(line) is not Keyword.BOT]
    text = " ".join(
        line if line[-1] in ".?!," or line is lines[-1] else f"{line}."
        for line in lines
        if line != ATTACHMENT
    )
    said = spaced(_A_CALL.sub(r"\1 appointment", text))
    reading = Reading(
        text,
        consent=Consent.YES if text.strip() == "👍" else hear_consent(text),
        declines=bool(_DECLINES.search(said)),
        intents=intents_in(text),
        to_book=wrote.to_book or _asks_to_book(said, facts),
        another=bool(_ANOTHER.search(said)),
        resumes=resumes,
        urgent=not facts.books_calls and hear_urgency(text) is Urgency.URGENT,
        small_talk=_is_small_talk(text),
        greets=bool(_GREETING.search(said)),
        thanks=bool(_THANKS.search(said)),
        has_attachment=ATTACHMENT in lines,
        asks_for_link=facts.books_calls and bool(_LINK.search(said)),
    )
    if not wrote.to_book:
        reading.questions = _questions(text, state, facts, now)
    rest = text
    for question in reading.questions:
        rest = rest.replace(question, "")
    for parser in (_read_email, _read_phone, _read_address, _read_name):
        rest = parser(reading, rest, state, facts)
    _read_when(reading, rest, state, facts, now)
    reading.job = find_job(rest, facts.business.services)
    if state.asking is Asking.READ_BACK and reading.consent is None and reading.has_values:
        # "Yes, three o'clock" is a yes if it only echoes. If it differs, the read-back changes.
        opens_with_yes = hear_consent(re.split(r"[,.!]", text)[0]) is Consent.YES
        reading.consent = Consent.YES if opens_with_yes and not _HEDGED.search(said) else None
    if state.asking in REVIEWING and reading.consent is not Consent.YES and not reading.has_values:
        named = (part for part, words in _PART.items() if re.search(rf"\b(?:{words})\b", said))
        reading.disputed = next(named, None)
    return reading


def _is_small_talk(text: str) -> bool:
    return not re.search(r"\w", _FILLER.sub("", _THANKS.sub("", _GREETING.sub("", spaced(text)))))


def _asks_to_book(said: str, facts: Facts) -> bool:
    match = _TO_BOOK.search(said) or (None if facts.books_calls else _TO_VISIT.search(said))
    return match is not None and not _NOT_ASKING.search(said[: match.start()])


def _questions(text: str, state: State, facts: Facts, now: datetime) -> list[str]:
    """Sentences that ask for information. "How about Tuesday?" asks for a time instead."""
    questions = []
    for sentence in re.split(r"(?<=[.?!])\s+", text):
        asked = find_question(sentence) or (sentence if sentence.endswith("?") else "")
        intents = intents_in(asked)
        about_booking = (
            intents & ABOUT_A_BOOKING
            or _asks_to_book(spaced(_A_CALL.sub(r"\1 appointment", asked)), facts)
            or (state.asking in ABOUT_TIME and _names_a_time(asked, state, now))
        )
        is_informational = intents & {Intent.HOURS, Intent.PRICE, Intent.DURATION}
        if not _is_small_talk(asked) and (is_informational or not about_booking):
            questions.append(asked)
    return questions[:MOST_QUESTIONS]


def _names_a_time(text: str, state: State, now: datetime) -> bool:
    return bool(in_context(hear_when(text, now), text, state.wish, _discussed(state), asked=True))


def _discussed(state: State) -> tuple[datetime, ...]:
    return (state.details.starts_at,) if state.details.starts_at else state.offered


def _read_email(reading: Reading, text: str, state: State, facts: Facts) -> str:
    if not (match := _EMAIL.search(reading.text)):
        return text
    reading.email = match[0].lower()
    before, _, after = text.partition(match[0])
    return _EMAIL_LEAD_IN.sub("", before) + after


def _read_phone(reading: Reading, text: str, state: State, facts: Facts) -> str:
    mention = find_phone(text, facts.business.region)
    if mention is None or not mention.number:
        return text
    reading.phone = mention.number
    return mention.rest


def _read_address(reading: Reading, text: str, state: State, facts: Facts) -> str:
    is_a_bare_time = state.asking is Asking.TIME and not re.search(r"(?i)[a-z]{3}", text)
    if facts.books_calls or is_a_bare_time:
        return text
    known, towns = state.details.address, facts.business.towns
    asked = state.asking in (Asking.ADDRESS, Asking.TOWN)
    if mention := find_address(text, asked=asked, known=known, towns=towns):
        reading.address = mention.address
        return mention.rest
    if state.asking is Asking.TOWN and (town := find_town(text, towns)):
        reading.address = replace(known, town=town)
    return text


def _read_name(reading: Reading, text: str, state: State, facts: Facts) -> str:
    """People often answer a text with something else, so a bare phrase must look like no other."""
    job = find_job(text, facts.business.services)
    is_something_else = (
        reading.intents
        or reading.to_book
        or reading.small_talk
        or reading.declines
        or (job and job.fit is Fit.OURS)
    )
    asked = state.asking is Asking.NAME and not is_something_else
    known = state.details.name if state.asking in REVIEWING else ""
    mention = find_name(text, asked=asked, known=known)
    if mention is None:
        return text
    reading.name = mention.name
    return mention.rest


def _read_when(reading: Reading, text: str, state: State, facts: Facts, now: datetime) -> None:
    asked = state.asking in ABOUT_TIME
    if Intent.MOVE in reading.intents and state.goal is not Goal.BOOK:
        text = re.split(r"(?i)\b(?:to|until|till)\b", text)[-1]
    # "Stop by tomorrow" names a day, and "by tomorrow" a deadline.
    when = hear_when(re.sub(r"(?i)\b(?:stop|drop|swing|come) by\b", "come", text), now, asked=asked)
    bookings = tuple(booking.starts_at for booking in facts.bookings)
    choices = {Asking.TIME: state.offered, Asking.WHICH: bookings}.get(state.asking, ())
    if not (when.time or when.date or when.days or when.not_days):
        reading.picked = picked_by_position(text, choices)
    if not reading.picked:
        reading.when = in_context(when, text, state.wish, _discussed(state), asked=asked)
