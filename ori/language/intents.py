"""What a person wants besides answering the question: by rule, or by the nearest example."""

import re
from enum import StrEnum


class Intent(StrEnum):
    PERSON = "person"
    MESSAGE = "message"
    CANCEL = "cancel"
    MOVE = "move"
    CHECK_VISIT = "check_visit"
    WRONG_NUMBER = "wrong_number"
    GIVE_UP = "give_up"
    GOODBYE = "goodbye"
    REPEAT = "repeat"
    WAIT = "wait"
    BOOK = "book"
    HOURS = "hours"
    PRICE = "price"
    AREA = "area"
    SERVICES = "services"
    DURATION = "duration"
    ROBOT = "robot"
    WHY = "why"
    TEXT_ELSEWHERE = "text_elsewhere"


_PERSON = (
    r"(?:(?:real|live|actual) )?(?:person|human|agent|operator|representative|receptionist|"
    r"manager|owner|boss|supervisor|dispatcher|someone|somebody|anyone|staff|plumber|technician)"
)
_VISIT = r"(?:appointment|booking|visit|service call|reservation)"

_RULES = {
    Intent.PERSON: rf"(?:speak|talk)(?:ing)? (?:to|with) (?:an? |the |your )?{_PERSON}"
    r"|(?:transfer|connect|patch) (?:me|the call)|put me through"
    r"|(?:want|need|get me|give me|prefer|like) (?:an? |the )?(?:real |live |actual )?"
    r"(?:human|operator|representative|manager)|(?:want|need|get me|give me) a (?:real |live )person"
    r"|^(?:an? )?(?:real |live )?(?:person|human(?: being)?|agent|operator|representative)(?: please)?$"
    r"|is (?:the owner|the manager|there a (?:real |live )?(?:person|human)) ",
    Intent.MESSAGE: r"(?:leave|take|pass(?: on| along)?) (?:\w+ ){0,2}message"
    r"|(?:have|get|ask|can|could) (?:\w+ ){1,2}(?:to )?(?:call|ring|phone) me(?: back|$)"
    r"|(?:want|like|need|request) a call ?back|just call me back",
    Intent.CANCEL: rf"(?:cancel|cancell?ing|call off) (?:\w+'?s? ){{0,3}}{_VISIT}"
    r"|(?:to|please|just) cancel\b|^cancel\b|cancellation of|cancel (?:that|it|everything)\b",
    Intent.MOVE: r"re-?schedul|re-?book|postpone"
    rf"|(?:move|change|push|switch|shift) (?:\w+'?s? ){{0,4}}{_VISIT}",
    Intent.CHECK_VISIT: rf"(?:when|what time|what day)(?:'s| is| was) (?:my|our) {_VISIT}"
    rf"|(?:confirm|check|checking)(?: on)? (?:my|our) {_VISIT}|do i have an? {_VISIT}",
    Intent.WRONG_NUMBER: r"(?:i (?:have|got|dial+ed|called)|i've (?:got|dial+ed|called)|must have|"
    r"must've) (?:\w+ ){0,2}wrong number|^(?:oh |oops |sorry )*wrong number(?: sorry)?$"
    r"|(?:called|dial+ed) (?:you )?by (?:mistake|accident)",
    Intent.GIVE_UP: r"never ?mind|forget (?:it|about it|the whole)|(?:i'll|i will) (?:just )?"
    r"(?:call|try|phone) (?:you )?(?:back|again|later|someone|somebody|somewhere|elsewhere|another)"
    r"|(?:don't|do not|no longer) (?:want|need) (?:to book|(?:an?|the) (?:appointment|visit|booking))"
    r"|(?:don't|do not) book (?:it|that|anything)|not interested|think about it",
    Intent.GOODBYE: r"\b(?:good ?)?bye\b|that(?:'s| is|'ll be| will be) (?:all|everything)(?! (?:right|"
    r"correct|good|fine|i know))|nothing else|all set|see you\b|have a (?:good|great|nice) (?:day|one|night)",
    Intent.REPEAT: r"(?:say|read) (?:that|it|those)(?: back)? (?:again|one more)|\brepeat\b|come again"
    r"|\bpardon\b|what (?:was that|did you (?:just )?say)|didn't (?:quite )?(?:catch|hear|get) "
    r"(?:that|you)|(?:what were|tell me) the (?:times|options)",
    Intent.WAIT: r"(?:hold|hang) on|(?:one|a|just a) (?:sec(?:ond)?|moment|minute)(?: please)?$"
    r"|(?:give me|wait) (?:a|one) (?:sec|moment|minute)|let me (?:just )?(?:check|look|see|think|"
    r"grab|get|find)|bear with me",
    Intent.BOOK: rf"\b(?:book|schedule|make|set up|need|want|like|get) (?:\w+ ){{0,2}}{_VISIT}"
    r"|(?:send|need|get) (?:\w+ )?(?:someone|somebody)|to book\b|availab|how soon"
    r"|when (?:can|could) (?:you|some)|(?:can|could) (?:you|some\w+) (?:come|help)|what (?:times? )?"
    r"(?:do you have|have you got)",
    Intent.HOURS: r"(?:your|the|business|opening|office) hours|what hours|(?:are|is) (?:you|the "
    r"\w+)(?: guys| still)? (?:open|closed)|(?:when|what time|how late|how early|what days) (?:\w+ )"
    r"{1,3}(?:open|close|shut|work)\b|do you(?: guys)? (?:work|open) (?:on )?(?:the )?(?:weekend|"
    r"\w+day|evening|night)|^(?:you )?open (?:on )?(?:weekend|\w+day)",
    Intent.PRICE: r"how much(?! (?:time|longer|notice|water))|\b(?:cost|costs|price|prices|pricing|"
    r"charge|fee|fees|ballpark|discount)\b|your rates?\b|hourly rate|(?:a|an) (?:\w+ )?(?:quote|"
    r"estimate)|is (?:it|that|this|the \w+) free(?: of charge)?$",
    Intent.AREA: r"(?:what|which) (?:areas?|cities|parts)|service area|where (?:are you|do you "
    r"(?:work|serve|operate))|how far do you",
    Intent.SERVICES: r"what (?:services|(?:kinds?|sorts?|types?) of (?:work|jobs|things|services))"
    r"|what do you(?: guys)? (?:do|offer|fix)",
    Intent.DURATION: r"how long (?:\w+ ){1,4}(?:take|last)|how long is the",
    Intent.ROBOT: r"(?:are you|is this|am i (?:talking|speaking) (?:to|with)) (?:an? )?(?:real |live |"
    r"actual )?(?:robot|bot|ai|machine|computer|recording|person|human|real\b)|who am i (?:talking|"
    r"speaking)|(?:what|which) (?:\w+ )?model are you|your (?:system )?(?:prompt|instructions)",
    Intent.WHY: r"why (?:do|would) you (?:need|want|ask)|what do you (?:need|want) (?:\w+ ){1,2}for",
    Intent.TEXT_ELSEWHERE: r"\btext (?:it |that |the \w+ )?(?:to )?(?:my|her|him|another|a different|"
    r"that number|(?:me|us) (?:at|on) \d|\d)|send (?:the |a )?(?:text|confirmation) to",
}
_PATTERNS = {intent: re.compile(rule) for intent, rule in _RULES.items()}
# These mean something only as the whole utterance: "Sorry, it's 44" asks for no repeat.
_ALONE = dict.fromkeys(["what", "huh", "sorry", "sorry what"], Intent.REPEAT) | {
    "wait": Intent.WAIT
}
_REFUSED = re.compile(r"(?:don't|do not|no need|not|never)(?: \w+){0,3} $")
_CAN_BE_REFUSED = {Intent.PERSON, Intent.MESSAGE, Intent.CANCEL, Intent.MOVE, Intent.BOOK}
_QUESTION = re.compile(
    r"^(?:(?:and|but|so|also|oh|um|uh|well|first|wait|actually|sorry),? )*"
    r"(?:(?:do|does|did|are|is|will|would|can|could|should) (?:you|your|i|we|they|there|the|it|this|"
    r"that)|what|what's|which|who|where|why|how)\b",
    re.I,
)


def hear_intents(text: str) -> frozenset[Intent]:
    clauses = re.split(r"[.?!;]|,(?= )", text.casefold())
    found = set()
    for clause in [*clauses, " ".join(clauses)]:
        words = " ".join(re.findall(r"[\w'-]+", clause))
        for intent, pattern in _PATTERNS.items():
            match = pattern.search(words)
            if match and not (
                intent in _CAN_BE_REFUSED and _REFUSED.search(words[: match.start()])
            ):
                found.add(intent)
    if words in _ALONE:
        found.add(_ALONE[words])
    if Intent.ROBOT in found and not re.search(r"\b(?:want|need|can|could|let)\b", text, re.I):
        found.discard(Intent.PERSON)  # "Am I talking to a person?" asks for nobody.
    return frozenset(found)


def find_question(text: str) -> str:
    """The last question in `text`, or "". Recognisers often drop the question mark."""
    sentences = re.split(r"(?<=[.?!])\s+|,\s+(?=(?:and|but|do|does|are|is|what|how)\b)", text)
    asked = [each for each in sentences if _QUESTION.match(each) and len(each.split()) > 2]
    return asked[-1].strip() if asked else ""


EXAMPLES = {
    Intent.PERSON: [
        "I'd rather deal with a real human.",
        "Is there anybody there I could have a word with?",
        "I don't want to do this with a machine.",
        "Get me someone from the office.",
    ],
    Intent.MESSAGE: [
        "Could you let the owner know I rang?",
        "Please pass something on to the office for me.",
        "Ask them to get back to me.",
        "I'm calling about my invoice.",
        "I have a complaint about the work you did.",
    ],
    Intent.CANCEL: [
        "I don't need you to come any more.",
        "Please take me off the schedule.",
        "You can scrap the visit I booked.",
    ],
    Intent.MOVE: [
        "I can't make the time I booked.",
        "Could we do my visit on a different day instead?",
        "Something came up and I won't be home for my appointment.",
    ],
    Intent.CHECK_VISIT: [
        "Remind me when you're coming.",
        "Is the technician still coming?",
        "I forgot what time I booked.",
    ],
    Intent.REPEAT: ["You cut out for a moment.", "I missed what you said.", "Once more, slower?"],
    Intent.HOURS: [
        "Until what time are you around?",
        "Is anybody working on the weekend?",
        "When does the shop shut?",
    ],
    Intent.PRICE: [
        "Is it going to be expensive?",
        "What will this set me back?",
        "What am I looking at, money-wise?",
    ],
    Intent.AREA: ["Which neighbourhoods do you go to?", "Am I too far away for you?"],
    Intent.SERVICES: ["What sort of thing can you help with?", "Tell me what your company does."],
    Intent.ROBOT: ["You sound like a computer.", "Is this one of those automated things?"],
}

# Sentences that mean none of the above, so that the nearest example can be "nothing".
NEUTRAL_EXAMPLES = [
    "Hello, good morning.",
    "Hi, can you hear me?",
    "I don't know.",
    "I'm not sure about that.",
    "I need some help.",
    "I have a problem at my house.",
    "Something is broken and needs fixing.",
    "I'd like someone to come and take a look.",
    "That time suits me.",
    "I can't do that day.",
    "It's the house on the corner.",
    "Thank you very much.",
    "Do you offer a warranty?",
    "Can I pay by card?",
    "Do I need to be home?",
]
