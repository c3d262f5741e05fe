"""The receptionist's written lines. Figures reach them only through slots that code fills."""

from dataclasses import dataclass

from calls.reception.state import Part, Phase
from ori.language.urgency import Hazard


@dataclass(frozen=True)
class Question:
    asking: str
    wordings: tuple[str, ...]
    # Set where a model may reword the question: a pattern that its wording must still match.
    topic: str = ""

    def worded(self, attempt: int) -> str:
        """The first wording is for the first attempt only; the others take turns."""
        again = self.wordings[1:] or self.wordings
        return again[(attempt - 1) % len(again)] if attempt else self.wordings[0]


QUESTIONS = {
    Phase.OPENING: Question("job", ("How can I help?",)),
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
    Phase.HOME_TOWN: Question("check", ("Is that in {town}?", "Is the address in {town}?")),
    Phase.TOWN: Question("address", ("Which city is that in?", "What's the town or city?")),
    Phase.FAR_TOWN: Question(
        "check", ("That's in {town}, is that right?", "Did I hear the town right, as {town}?")
    ),
    Phase.CALLER_ID: Question(
        "phone",
        (
            "Is the number you're calling from the best one to reach you on?",
            "Can we reach you on this number, or is there a better one?",
            "Shall I put down the number you're calling from?",
        ),
    ),
    Phase.PHONE: Question(
        "phone",
        (
            "What's the best number to reach you on?",
            "Could you give me the whole number, starting with the area code?{keypad}",
            "Digit by digit, please: what's the phone number?{keypad}",
        ),
    ),
    Phase.PUT_THROUGH: Question(
        "check",
        (
            "Would you like me to put you through to someone now?",
            "Shall I try to reach someone for you right now?",
        ),
    ),
    Phase.WHICH_VISIT: Question(
        "time", ("Which visit do you mean: {visits}?", "Is it the visit {visits}?")
    ),
    Phase.TIME: Question(
        "time",
        (
            "I have {offer}. {choice}",
            "We could do {offer}. Would that do, or is another day better?",
            "There's an opening {offer}. What would suit you?",
        ),
    ),
    Phase.READ_BACK: Question(
        "confirm",
        ("Shall I {action}?", "Would you like me to {action}? Yes or no?", "Should I {action}?"),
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
    Phase.LETTERS_HEARD: Question(
        "check", ("I have {letters}. Is that right?", "Is it {letters}? Yes or no?")
    ),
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
        ("Is there anything else I can help with?", "What else can I do for you?"),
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
WELCOME_BACK = "Welcome back, {name}."
GOODBYE = "Thanks for calling. Goodbye."
NOBODY_THERE = "I can't hear you, so I'll let you go. Please call back any time. Goodbye."
OUT_OF_TIME = "I'm sorry, I have to end the call here. I've passed on what you told me. Goodbye."

_GET_OUT = "Get everyone out of the building now, and call nine one one from outside."
DANGER = {
    Hazard.GAS: f"That could be a gas leak. {_GET_OUT} Don't touch any switches or flames.",
    Hazard.CARBON_MONOXIDE: f"That could be carbon monoxide. {_GET_OUT} Don't go back in.",
    Hazard.FIRE: f"That could be a fire. {_GET_OUT} Don't go back in.",
    Hazard.ELECTRICAL: f"Don't touch it, or any water near it. {_GET_OUT}",
    Hazard.MEDICAL: "That could be a medical emergency, and it can't wait for an appointment.",
}
DANGER_GOODBYE = "I've alerted our team. Please get out and call nine one one now."
MEDICAL_GOODBYE = "I've alerted our team. Please hang up and call nine one one now."
URGENT = "That sounds urgent, so I've alerted the team."

CAN_HELP = "We can help with that."
THANKS = "Thanks, {name}."
SPELLED = "Thanks, that's {letters}."
SPELLED_BACK = "I have {name} as {letters}."
NOTED = "I've made a note of that."
CORRECTED = "Got it."
NOT_CAUGHT = "Sorry, I didn't catch that."
NOT_A_NUMBER = "That doesn't sound like a complete phone number."
NUMBER_HIDDEN = "I can't see the number you're calling from."
KEYPAD = " You can also type it on your keypad."
GO_ON = "Go on."
TAKE_YOUR_TIME = "Take your time."
STILL_THERE = "Are you still there?"
LET_ME_FINISH = "Let me read it all back first, so I know it's right."
UNSURE_OF_JOB = "I'm not sure that's something we do. We handle {services}."

OUT_OF_SCOPE = "I'm sorry, that isn't something we do. We handle {services}."
OUT_OF_AREA = (
    "I'm sorry, {town} is outside our service area. We cover {area}, so tell me if I misheard."
)

ONE_SLOT = "Does that work?"
SEVERAL_SLOTS = "Which would you like?"
SLOT_LOST = "I'm sorry, that time has just been taken."
BOOKED = "You're booked for {slot}."
CHANGED = "That's changed. You're booked for {slot}."
CANCELLED = "That visit is cancelled."
CANCEL_READ_BACK = "You have a visit {slot}."
KEPT = "All right, I've left it as it is."
YOUR_VISITS = "You're booked for {visits}."
WILL_TEXT = "I'm texting a confirmation to the number you're calling from."
CANNOT_TEXT = "I can't send a text to the line you're calling from, so please make a note of that."

PUTTING_THROUGH = "Let me put you through. Please hold."
TAKEN_OVER = "Someone from our team is joining the call. Please hold."
NOBODY_ANSWERED = "I'm sorry, nobody could pick up. I've let them know you called."
MESSAGE_TAKEN = "I've passed your message to the team, and they'll get back to you."
MESSAGE_WITHOUT_NUMBER = "I've passed your message on, but I have no number to call you back on."


@dataclass(frozen=True)
class Reason:
    """Why a message is being taken: what the caller hears, and what the owner reads."""

    spoken: str
    headline: str


ASKED_TO = Reason("Of course, I'll take a message.", "Message.")
NO_PERSON = Reason("I can't put you through right now, but I'll take a message.", "Wants a person.")
UNANSWERED = Reason("I'll take a message for them.", "Message after a missed transfer.")
MISUNDERSTOOD = Reason(
    "I'm sorry, I'm having trouble with this, so I'll take a message for the team.",
    "Message: Ori could not finish this call.",
)
NO_SLOTS = Reason(
    "I'm sorry, I have no openings to offer you, so I'll take a message for the team.",
    "Message: no open slot suited.",
)
NO_CALENDAR = Reason(
    "I'm sorry, I can't reach the calendar, so I can't confirm anything. I'll take a message.",
    "Message: the calendar failed, so nothing was confirmed.",
)
NO_VISIT = Reason(
    "I can't find a visit booked from this number, so I'll take a message for the team.",
    "Message about a visit that Ori could not find.",
)

HOURS = "We're open {hours}."
CLOSED = "We're closed {day}."
AREA = "We cover {area}."
COVERED = "Yes, we cover {town}."
SERVICES = "We handle {services}."
DURATION = "We set aside {minutes} minutes for a visit."
NO_PRICES = "I can't quote prices, but the team can go over that with you."
ROBOT = "I'm an automated assistant. You can ask for a person at any time."
WHY = "It's only so the team can find you and reach you."
TEXTS_CALLER_ONLY = "I can only text the number you're calling from."
DO_NOT_KNOW = "I don't know that, but I'll note the question for the team."
