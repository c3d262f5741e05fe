"""Ori's lines, as on the phone. Figures reach them only through slots that code fills."""

from dataclasses import dataclass

from ori.dialogue.meanings import Hazard, Language, Reason, Trouble
from ori.dialogue.state import Part, Phase


@dataclass(frozen=True)
class Question:
    asking: str
    wordings: tuple[str, ...]
    # Set where a model may reword the question: a pattern that its wording must still match.
    topic: str = ""
    is_yes_or_no: bool = False

    def worded(self, attempt: int) -> str:
        """The first wording is for the first attempt only; the others take turns."""
        again = self.wordings[1:] or self.wordings
        return again[(attempt - 1) % len(again)] if attempt else self.wordings[0]


SAFETY_QUESTION = "First, for safety: {sign}?"
PUT_THROUGH = "Would you like me to put you through to someone now?"
ANYTHING_ELSE = "Is there anything else I can help with?"


def _check(*wordings: str, asking: str = "check") -> Question:
    return Question(asking, wordings, is_yes_or_no=True)


QUESTIONS = {
    Phase.OPENING: Question("job", ("How can I help?",)),
    Phase.REASON: Question(
        "job",
        (
            "What can I help you with?",
            "In a few words, what is it about?",
            "Is it about a new job, a {visit} you've booked, or something else?",
        ),
        topic="help|about|need",
    ),
    Phase.SAFETY: _check(SAFETY_QUESTION, "I need a yes or a no, please: {sign}?"),
    Phase.CAN_WAIT: _check("Can it wait for a regular appointment?"),
    Phase.OTHER_TRADE: _check("Just to check, is it {work} that you need?"),
    Phase.WHICH_SERVICE: Question("job", ("Is that {one}, or {other}?",)),
    Phase.JOB: Question(
        "job",
        (
            "What do you need help with?",
            "In a few words, what's the problem?",
            "What is it that needs doing?",
        ),
        topic="help|problem|trouble|issue|wrong|going on|need",
    ),
    Phase.NAME: Question(
        "name",
        (
            "Can I get your name?",
            "What name should I put down?",
            "Could you spell your name for me?",
        ),
        topic="your (?:\\w+ )?name|what name",
    ),
    Phase.SPELLING: Question(
        "name", ("Could you spell that for me?", "How is your name spelled, letter by letter?")
    ),
    Phase.EMAIL: Question("email", ("What's the best email for you? It's fine to skip that.",)),
    Phase.SAME_ADDRESS: _check(
        "Is it at the address we have for you, on {street}?",
        "Is that on {street}, or somewhere else?",
        asking="address",
    ),
    Phase.ADDRESS: Question(
        "address",
        (
            "What's the address?",
            "Could you give me the house number and then the street?",
            "Slowly, please: which number, on which street?",
        ),
        topic="address",
    ),
    Phase.HOUSE_NUMBER: Question(
        "address", ("What's the number on {street}?", "Which house number is it?")
    ),
    Phase.HOME_TOWN: _check("Is that in {town}?", "Is the address in {town}?"),
    Phase.TOWN: Question("address", ("Which city is that in?", "What's the town or city?")),
    Phase.FAR_TOWN: _check(
        "That's in {town}, is that right?", "Do I have the town right, as {town}?"
    ),
    Phase.POSTAL_CODE: Question("address", ("What's the postal code there?",)),
    Phase.OWN_QUESTION: Question("question", ("{question}",)),
    Phase.AT_THE_DOOR: Question("other", ("{question}",)),
    Phase.FEE: _check(
        "There's a call-out fee of {fee} for the visit. Is that all right?",
        "Are you happy to go ahead, with the call-out fee of {fee}?",
    ),
    Phase.CALLER_ID: _check(
        "Is the number you're calling from the best one to reach you on?",
        "Can we reach you on this number, or is there a better one?",
        "Shall I put down the number you're calling from?",
        asking="phone",
    ),
    Phase.PHONE: Question(
        "phone",
        (
            "What's the best number to reach you on?",
            "Could you give me the whole number, starting with the area code?{keypad}",
            "Digit by digit, please: what's the phone number?{keypad}",
        ),
    ),
    Phase.PUT_THROUGH: _check(PUT_THROUGH, "Shall I try to reach someone for you right now?"),
    Phase.WANTS_CALL: _check("Would you like to book a {visit}?"),
    Phase.WANTS_MOVE: _check("Would you like to move it?"),
    Phase.WHICH_VISIT: Question(
        "time", ("Which {visit} do you mean: {visits}?", "Is it the {visit} {visits}?")
    ),
    Phase.TIME: Question(
        "time",
        (
            "I have {offer}. {choice}",
            "We could do {offer}. Would that do, or is another day better?",
            "There's an opening {offer}. What would suit you?",
        ),
    ),
    Phase.READ_BACK: _check(
        "Shall I {action}?",
        "Would you like me to {action}? Yes or no?",
        "Should I {action}?",
        asking="confirm",
    ),
    Phase.CORRECTION: Question(
        "other",
        (
            "What should I change?",
            "Which part is wrong: the name, address, phone number, job or time?",
        ),
    ),
    Phase.LETTERS: Question(
        "spelling", ("Could you spell {part} for me?", "Letter by letter, what is {part}?")
    ),
    Phase.ALPHABET: Question(
        "alphabet",
        (
            "Could you spell {part} with a word for each letter, like S for sugar?",
            "Slowly, please, with a word for each letter: what is {part}?",
        ),
    ),
    Phase.LETTERS_HEARD: _check("I have {letters}. Is that right?", "Is it {letters}? Yes or no?"),
    Phase.DIGITS: Question(
        "digits",
        (
            "What's the house number, one digit at a time?{keypad}",
            "Just the house number, please, digit by digit?{keypad}",
        ),
    ),
    Phase.STREET_TYPE: Question(
        "address", ("Is that a Street, an Avenue, a Road, or something else?",)
    ),
    Phase.MESSAGE: Question(
        "other", ("What would you like me to pass on?", "What's the message for the team?")
    ),
    Phase.ANYTHING_ELSE: Question(
        "other",
        (ANYTHING_ELSE, "What else can I do for you?"),
        topic="(?:anything|something|what) else",
    ),
}

PARTS = {
    Part.FIRST_NAME: "your first name",
    Part.LAST_NAME: "your last name",
    Part.STREET: "the name of the street",
}

GREETING = "Thanks for calling {business}."
DISCLOSURE = "I'm Ori, an automated assistant, and this call is {kept}."
INTRODUCTION = "Hi, I'm Ori, the automated assistant at {business}."
HELLO_AGAIN = "Hi{name}."
BACK = "I'm back."
YOU_ARE_WELCOME = "You're welcome."
WELCOME_BACK = "Welcome back, {name}."
GOODBYE = "Thanks for calling. Goodbye."
BLOCKED = "Sorry, we can't take your call. In an emergency, call {emergency}. Goodbye."
NOBODY_THERE = "I can't hear you, so I'll let you go. Please call back any time. Goodbye."
OUT_OF_TIME = "I'm sorry, I have to end the call here. I've passed on what you told me. Goodbye."

_GET_OUT = "Get everyone out of the building now, and call {emergency} from outside."
DANGER = {
    Hazard.GAS: (
        f"That could be a gas leak. {_GET_OUT} "
        "Don't stop to shut anything off, and don't touch any switches or flames."
    ),
    Hazard.CARBON_MONOXIDE: f"That could be carbon monoxide. {_GET_OUT} Don't go back in.",
    Hazard.FIRE: (
        f"That could be a fire. {_GET_OUT} Don't stop to turn anything off, and don't go back in."
    ),
    Hazard.ELECTRICAL: f"Don't touch it, or any water near it, even to switch it off. {_GET_OUT}",
    Hazard.MEDICAL: (
        "That could be a medical emergency, and it can't wait for an appointment. "
        "Call {emergency} now."
    ),
}
SIGNS = {
    Hazard.GAS: "can you smell gas, or hear it hissing, right now",
    Hazard.CARBON_MONOXIDE: "is a carbon monoxide alarm sounding, or is anyone dizzy or sick",
    Hazard.FIRE: "is there any smoke, flame or smell of burning right now",
    Hazard.ELECTRICAL: "are there sparks, shocks, or water on anything electrical",
    Hazard.MEDICAL: "is anyone badly hurt, struggling to breathe, or having chest pain",
}
ALERTED = "I've alerted our team."
DANGER_GOODBYE = "Please get out and call {emergency} now."
MEDICAL_GOODBYE = "Please hang up and call them."
URGENT = "That sounds urgent, so I've alerted the team."
MEANWHILE = {
    Trouble.FLOOD: "Turn off the main water valve if you can, and touch no wet lights or outlets.",
    Trouble.SEWAGE: "Don't flush or run any water, and keep everyone away from it.",
}
SHUT_OFF_WATER = (
    "The main water valve is usually beside the meter, where the pipe comes into the basement or "
    "the front of the house. Turn it clockwise, or turn its lever across the pipe. "
    "Touch no wet lights or outlets."
)
SHUT_OFF_GAS = (
    "Turn the lever on the appliance's gas pipe so that it sits across the pipe. If you can smell "
    "gas, leave it, get out and call {emergency}."
)
SHUT_OFF_POWER = (
    "Switch off its breaker, or the main one at the top of the panel, but only if you and the "
    "floor are dry."
)
SHUT_OFF_HEATING = "Turn the thermostat off, and then the switch on or beside the unit."

DANGER_IN_THEIR_LANGUAGE = {
    Language.FRENCH: "Mettez-vous en sécurité et composez le {urgences} tout de suite.",
    Language.SPANISH: "Póngase a salvo y llame al {emergencias} ahora mismo.",
}
# With their number known, and with it withheld.
IN_THEIR_LANGUAGE = {
    Language.FRENCH: (
        "Désolée, je ne parle qu'anglais. Je transmets votre numéro à l'équipe, en précisant que "
        "vous parlez français. En cas de danger, composez le {urgences}.",
        "Désolée, je ne parle qu'anglais. En cas de danger, composez le {urgences}. "
        "Quel est votre numéro de téléphone ?",
    ),
    Language.SPANISH: (
        "Lo siento, solo hablo inglés. Paso su número al equipo y les aviso que habla español. "
        "Si hay peligro, llame al {emergencias}.",
        "Lo siento, solo hablo inglés. Si hay peligro, llame al {emergencias}. "
        "¿Cuál es su número de teléfono?",
    ),
}
NINE_ONE_ONE = {
    "emergency": "nine one one",
    "urgences": "neuf un un",
    "emergencias": "nueve uno uno",
}

CAN_HELP = "We can help with that."
THANKS = "Thanks, {name}."
SPELLED = "Thanks, that's {letters}."
SPELLED_BACK = "I have {name} as {letters}."
WILL_CHECK_SPELLING = "I'm sorry, I can't get that right, so the team will check it with you."
NOTED = "I'll pass that on."
ADDED = "I've added that to the job."
GOOD = "Good."
SORRY = "I'm sorry about that."
CORRECTED = "Got it."
NOT_CAUGHT = "Sorry, I didn't catch that."
TO_BE_SURE = "I want to be sure that I have understood."
NOT_YET_DONE = "Before you go, nothing is confirmed yet."
NOT_A_NUMBER = "That doesn't sound like a complete phone number."
NUMBER_HIDDEN = "I can't see the number you're calling from."
KEYPAD = " You can also type it on your keypad."
GO_ON = "Go on."
TAKE_YOUR_TIME = "Take your time."
STILL_THERE = "Are you still there?"
LET_ME_FINISH = "Let me read it all back first, so I know it's right."
NO_EMAILS = "I can't send email myself, but the team will have your address."

OUT_OF_SCOPE = "I'm sorry, that isn't something we do. We handle {services}."
WORK = {
    "appliances": "an appliance repair",
    "building": "building or decorating work",
    "cars": "work on a vehicle",
    "cleaning": "cleaning",
    "computers": "help with a computer or a device",
    "dental": "a dentist",
    "electrical": "an electrician",
    "gardening": "yard work",
    "gas_fitting": "a gas fitter",
    "heating": "heating or cooling work",
    "locks": "a locksmith",
    "medical": "a doctor",
    "pests": "pest control",
    "plumbing": "a plumber",
    "roofing": "work on a roof",
}
OTHER_WORK = "another kind of business"
SCREENED = {
    Reason.SOLICITATION: "Thank you, but we don't take sales offers on this line.",
    Reason.WRONG_NUMBER: "I think you may have the wrong number. This is {business}.",
}
OUT_OF_AREA = (
    "I'm sorry, {town} is outside our service area. We cover {area}, so tell me if I misheard."
)

ONE_SLOT = "Does that work?"
SEVERAL_SLOTS = "Which would you like?"
LAST_START = "Our last start of the day is {time}. If that's too early, someone can call you back."
WHO_OPENS = "Who will be there to let us in, and what's their number?"
THEIR_NUMBER = "What's the best number for {name}, for when we arrive?"
TIME_FOR_BOTH = "I'll allow time for both."
FOR_AN_ESTIMATE = "For that, we come out first and give you an estimate."
ON_THE_WAY = "Your technician is on the way."
A_REPAIR, AN_ESTIMATE = "a repair", "an estimate for {work}"
AT_THE_DOOR = "I have {name} as the person at the door."
NEXT_JOB = "Now for the other one."
SLOT_LOST = "I'm sorry, that time has just been taken."
LEFT_WITHOUT_A_SLOT = "Please call: the time they chose was taken, and they may think it is booked."
BOOKED = "You're booked for {slot}."
CHANGED = "That's changed. You're booked for {slot}."
CANCELLED = "That {visit} is cancelled."
CANCEL_READ_BACK = "You have a {visit} {slot}."
MOVE_READ_BACK = "Your {visit} {old} would move to {new}."
KEPT = "All right, I've left it as it is."
DROPPED = "No problem, nothing is booked."
ALL_RIGHT = "No problem. Text me any time."
RUNNING_LATE = "I'm sorry to keep you waiting. I've asked dispatch to call you with a time."
DUE_SOON = "I can't see where they are, so I've asked dispatch to update you."
YOUR_VISITS = "You're booked for {visits}."
WILL_TEXT = "I'm texting a confirmation to the number you're calling from."
CANNOT_TEXT = "I can't send a text to the line you're calling from, so please make a note of that."

PUTTING_THROUGH = "Let me put you through. Please hold."
PUTTING_THROUGH_TO = "Let me put you through to {name}. Please hold."
TAKEN_OVER = "Someone from our team is joining the call. Please hold."
NOBODY_ANSWERED = "I'm sorry, nobody could pick up. I've let them know you called."
ON_CALL = "Whoever is on call will be rung in the next few minutes, and asked to call you."
MESSAGE_TAKEN = "I've passed your message to the team, and they'll get back to you."
MESSAGE_WITHOUT_NUMBER = "I've passed your message on, but I have no number to call you back on."


@dataclass(frozen=True)
class Cause:
    """Why a message is being taken: what the caller hears, and what the owner reads."""

    spoken: str
    headline: str
    # Ori is stuck, so on a thread a person takes over instead.
    is_failure: bool = False


FOR_THE_OFFICE = {
    Reason.MESSAGE: Cause("Of course, I'll take a message.", "Message."),
    Reason.QUOTE: Cause("I'll ask the team to get back to you about a quote.", "Wants a quote."),
    Reason.COMPLAINT: Cause(
        "I'm sorry about that. I'll flag it for the team, so they can put it right.", "COMPLAINT."
    ),
    Reason.BILLING: Cause("The office looks after billing, so I'll pass that on.", "Billing."),
    Reason.SUPPLIER: Cause("Thank you, I'll pass that on.", "From a supplier."),
    Reason.APPLICANT: Cause("Thanks for your interest. I'll pass that on.", "Job applicant."),
}
QUOTED_BEFORE = Cause(
    "The office arranges quoted work, so I'll ask them to call you.", "About a quote you gave."
)
UNLISTED_JOB = Cause(
    "I'm not sure that's work we take on, so I'll ask the team to get back to you.",
    "Lead: a job that is not on your list of services.",
)
OFFICE_ARRANGES = Cause("The office arranges that, so I'll ask them to call you.", "Lead.")
CLOSED_NOW = Cause(
    "We're closed just now, so I'll ask the team to call you when we open.", "After hours."
)
FEE_REFUSED = Cause(
    "I understand. I won't book anything, and I'll let the team know.",
    "Lead: did not accept the call-out fee.",
)
LEFT_AT_THE_FEE = "Lead: hung up when told the call-out fee."
AREA_UNKNOWN = Cause(
    "I can't tell whether we cover that address, so I'll ask the team to get back to you.",
    "Lead: gave no postal code.",
)
UNPLACED = Cause("I'll pass that on to the team.", "Message.")
NO_PERSON = Cause("I can't put you through right now, but I'll take a message.", "Wants a person.")
UNANSWERED = Cause("I'll take a message for them.", "Message after a missed transfer.")
MISUNDERSTOOD = Cause(
    "I'm sorry, I'm having trouble with this, so I'll take a message for the team.",
    "Message: Ori could not finish this conversation.",
    is_failure=True,
)
NO_SLOTS = Cause(
    "I'm sorry, I have no openings to offer you, so I'll take a message for the team.",
    "Message: no open slot suited.",
    is_failure=True,
)
NO_CALENDAR = Cause(
    "I'm sorry, I can't reach the calendar, so I can't confirm anything. I'll take a message.",
    "Message: the calendar failed, so nothing was confirmed.",
    is_failure=True,
)
NO_VISIT = Cause(
    "I can't find a {visit} booked from this number, so I'll take a message for the team.",
    "Message about a booking that Ori could not find.",
)

HOURS = "We're open {hours}."
CLOSED = "We're closed {day}."
AREA = "We cover {area}."
COVERED = "Yes, we cover {town}."
SERVICES = "We handle {services}."
DURATION = "We set aside {minutes} minutes for a {visit}."
FEE = "The call-out fee is {fee}."
NO_PRICES = "I can't quote prices, but the team can go over that with you."
NOT_LISTED = "I don't have a price listed for that, but the team can go over it with you."
NOT_LISTED_FOR_A_LEAD = "I don't have a price listed for that."
NOT_CERTAIN = "I don't know that for certain, so I'll note it for the team."
DO_YOU_MEAN = "Do you mean “{item}”?"
ROBOT = "I'm an automated assistant. You can ask for a person at any time."
WHY = "It's only so the team can find you and reach you."
TEXTS_CALLER_ONLY = "I can only text the number you're calling from."
DO_NOT_KNOW = "I don't know that, but I'll note the question for the team."
TEXT_BACK = (
    "{business}: sorry that we got cut off. Nothing is booked yet. Would you like to finish "
    "booking by text?"
)

# Lines that would be untrue or odd in writing. An empty one is left out.
WRITTEN = {
    GOODBYE: "Thanks for getting in touch. Goodbye.",
    OUT_OF_TIME: "I'm sorry, that took too long to finish. I've passed on what you told me.",
    NOT_CAUGHT: "Sorry, I didn't follow that.",
    LET_ME_FINISH: "",
    NUMBER_HIDDEN: "",
    SAFETY_QUESTION: f"{SAFETY_QUESTION} If so, get to safety and call 911 before you reply.",
    DANGER_GOODBYE: "",
    MEDICAL_GOODBYE: "",
    CANNOT_TEXT: "I can't send texts from this chat, so please make a note of that.",
    TEXTS_CALLER_ONLY: "I can't send texts from this chat.",
    NO_VISIT.spoken: "I can't look up visits from this chat, so I'll take a message.",
}
# By text nothing ends, a booking's own confirmation is the reply, and a handover has its own line.
ON_A_THREAD = WRITTEN | {
    GOODBYE: "",
    ANYTHING_ELSE: "",
    WILL_TEXT: "",
    CANNOT_TEXT: "",
    PUTTING_THROUGH: "",
    PUTTING_THROUGH_TO: "",
    PUT_THROUGH: "Would you like someone from the team to take over now?",
    TEXTS_CALLER_ONLY: "I can only text this number.",
    NO_VISIT.spoken: NO_VISIT.spoken,
    MISUNDERSTOOD.spoken: "Sorry, I'm having trouble with this.",
    NO_SLOTS.spoken: "Sorry, I have no openings to offer you.",
    NO_CALENDAR.spoken: "Sorry, I can't reach the calendar, so nothing is confirmed.",
}


def advice(hazard: Hazard) -> str:
    """What to write to someone in danger whom the dialogue will not be answering."""
    return DANGER[hazard].format(emergency="911")
