"""What the learned reader can find. Each value is the name of a file under `examples/`."""

from enum import StrEnum


class Reason(StrEnum):
    """Why someone got in touch."""

    JOB = "job"
    QUOTE = "quote"
    CHECK_VISIT = "check_visit"
    MOVE_VISIT = "move_visit"
    CANCEL_VISIT = "cancel_visit"
    COMPLAINT = "complaint"
    BILLING = "billing"
    QUESTION = "question"
    PERSON = "person"
    MESSAGE = "message"
    SUPPLIER = "supplier"
    APPLICANT = "applicant"
    SOLICITATION = "solicitation"
    WRONG_NUMBER = "wrong_number"


ABOUT_A_VISIT = (Reason.MOVE_VISIT, Reason.CANCEL_VISIT, Reason.CHECK_VISIT)
TURNED_AWAY = (Reason.SOLICITATION, Reason.WRONG_NUMBER)


class Hazard(StrEnum):
    """A danger to life, for the emergency services."""

    GAS = "gas"
    CARBON_MONOXIDE = "carbon_monoxide"
    FIRE = "fire"
    ELECTRICAL = "electrical"
    MEDICAL = "medical"


class Trouble(StrEnum):
    """What makes a job urgent, though nobody is in danger."""

    FLOOD = "flood"
    SEWAGE = "sewage"
    OUTAGE = "outage"
    PRESSING = "pressing"


class Urgency(StrEnum):
    DANGER = "danger"
    URGENT = "urgent"
    ROUTINE = "routine"


class Language(StrEnum):
    """One that Ori can recognise, though not converse in."""

    FRENCH = "french"
    SPANISH = "spanish"


class Subject(StrEnum):
    """What a question is about."""

    HOURS = "ask_hours"
    FEE = "ask_fee"
    PRICE = "ask_price"
    AREA = "ask_area"
    SERVICES = "ask_services"
    DURATION = "ask_duration"
    ROBOT = "ask_robot"
    WHY = "ask_why"
    SHUT_OFF = "ask_shut_off"
    TEXT_ELSEWHERE = "ask_text_elsewhere"
    OTHER = "ask_other"


class Cue(StrEnum):
    """A remark that steers the conversation."""

    GREETING = "greeting"
    THANKS = "thanks"
    UNSURE = "unsure"
    REPEAT = "repeat"
    WAIT = "wait"
    GOODBYE = "goodbye"
    GIVE_UP = "give_up"
    KEEP = "keep"
    BOOK = "book"
    ANOTHER = "another"
    HAS_QUOTE = "has_quote"
    SOONEST = "soonest"
    ANY_TIME = "any_time"
    THIS_NUMBER = "this_number"
    OTHER_NUMBER = "other_number"
    SAME_ADDRESS = "same_address"
