"""The assistant's written lines. None asks for a reply of CANCEL, which carriers take as STOP."""

from outreach.assistant.state import Asking

QUESTIONS = {
    Asking.NOTHING: "How can I help?",
    Asking.NAME: "What's your name?",
    Asking.EMAIL: "What's the best email for you? It's fine to skip that.",
    Asking.PHONE: "What number can we reach you on?",
    Asking.JOB: "What do you need help with?",
    Asking.ADDRESS: "What's the address, with the house number?",
    Asking.TOWN: "Which city is that in?",
    Asking.WHICH: "Which one do you mean: {bookings}?",
    Asking.TIME: "I have {offer}. {choice}",
    Asking.READ_BACK: "{read_back} Shall I {action}?",
    Asking.CORRECTION: "What should I change?",
    Asking.TO_BOOK: "Would you like to book a {noun}?",
    Asking.TO_MOVE: "Would you like to move it?",
    Asking.TO_FETCH: "Shall I have someone confirm?",
}

INTRODUCTION = "Hi, I'm Ori, the automated assistant at {business}."
HELLO_AGAIN = "Hi{name}."
BACK = "I'm back."
THANKS = "Thanks{name}."
WELCOME = "You're welcome."
ALL_RIGHT = "No problem."
ANY_TIME = "Text me any time."
NOT_UNDERSTOOD = "Sorry, I didn't follow that."
NOT_SURE = "I'm not sure how to help with that."
NO_ATTACHMENTS = "I can't open attachments, but the team can see that you sent one."
CAN_HELP = "We can help with that."
URGENT = "That sounds urgent, so I've alerted the team."

DO_NOT_KNOW = "I don't know that."
NOT_THE_REST = "I don't know the rest."
ASK_FOR_A_PERSON = "You can ask for a person to confirm it."
ROBOT = "I'm an automated assistant. You can ask for a person at any time."
WHY = "It's only so the team can reach you."
HOURS = "We're open {hours}."
AREA = "We cover {area}."
SERVICES = "We handle {services}."
DURATION = "We set aside {minutes} minutes for a {noun}."
NO_LINK = "It's a phone call, and I have no meeting link to give."
OUT_OF_SCOPE = "I don't think that's something we do. We handle {services}."
OUT_OF_AREA = "I don't think we go to {town}. We cover {area}."

ONE_SLOT = "Does that work?"
SEVERAL_SLOTS = "Which would you like?"
TOO_SOON = "That's too short notice."
SLOT_LOST = "Sorry, that time has just been taken."
YOUR_BOOKINGS = "You're booked for {bookings}."
MOVE_READ_BACK = "Your {noun} on {old} would move to {new}."
CANCEL_READ_BACK = "You have a {noun} on {old}."
CANCELLED = "That {noun} is cancelled."
KEPT = "All right, I've left it as it is."
DROPPED = "No problem, nothing is booked."

NO_BOOKING = "I can't find anything booked from this number."
NO_SLOTS = "Sorry, I have no openings to offer you."
NO_CALENDAR = "Sorry, I can't reach the calendar, so nothing is confirmed."
STUCK = "Sorry, I'm having trouble with this."
