"""What a person wants besides answering the question: by rule, or by the nearest example."""

import re
from enum import StrEnum

from ori.language.words import phrases, spaced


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


_TERMS = {
    "A": "(?:an? |the |your )?(?:real |live |actual )?",
    "HUMAN": "(?:person|human|human being|agent|operator|representative|manager|supervisor)",
    "STAFF": "(?:receptionist|owner|boss|dispatcher|someone|somebody|anyone|plumber|technician)",
    "VISIT": "(?:appointment|booking|visit|service call|reservation)",
    "YOU": "you(?: guys)?",
}

# Matched against each clause, with contractions written out. " ~ " is up to four words.
_RULES = {
    Intent.PERSON: """
        (?:speak|talk|speaking|talking) (?:to|with) <A>(?:<HUMAN>|<STAFF>)
        (?:transfer|connect|patch) (?:me|the call); put me through
        (?:want|need|get me|give me|prefer|would like) <A><HUMAN>(?! to (?:come|fix|look))
        ^<A><HUMAN>(?: please)?$; is the (?:owner|manager); is there <A><HUMAN>
    """,
    Intent.MESSAGE: """
        (?:leave|take|pass) ~ message; (?:want|like|need|request) a call ?back
        (?:have|get|ask|can|could) ~ (?:call|ring|phone) me(?: back|$); just call me back
    """,
    Intent.CANCEL: """
        (?:cancel|cancell?ing|call off) ~ <VISIT>; (?:to|please|just) cancel; ^cancel
        cancel (?:that|it|everything); cancellation of
    """,
    Intent.MOVE: """
        re ?schedul(?:e|ing); re ?book; postpone; (?:move|change|push|switch|shift) ~ <VISIT>
    """,
    Intent.CHECK_VISIT: """
        (?:when|what time|what day) (?:is|was) (?:my|our) <VISIT>; do i have an? <VISIT>
        (?:confirm|check|checking)(?: on)? (?:my|our) <VISIT>
    """,
    Intent.WRONG_NUMBER: """
        (?:i|must) (?:have|got|dial+ed|called) ~ wrong number; ^(?:oh |oops |sorry )?wrong number$
        (?:called|dial+ed) (?:you )?by (?:mistake|accident)
    """,
    Intent.GIVE_UP: """
        never ?mind; forget (?:it|about it|the whole); not interested; think about it
        i will (?:just )?(?:call|try|phone) (?:you )?(?:back|again|later|some\\w+|elsewhere|another)
        (?:do not|no longer) (?:want|need) (?:to book|(?:an?|the) <VISIT>)
        do not book (?:it|that|anything)
    """,
    Intent.GOODBYE: """
        (?:good ?)?bye; nothing else; all set; see you; have a (?:good|great|nice) (?:day|one|night)
        that (?:is|will be) (?:all|everything)(?! right| correct| good| fine| i know)
    """,
    Intent.REPEAT: """
        (?:say|read) (?:that|it|those)(?: back)? (?:again|one more); repeat; come again; pardon
        what (?:was that|did you (?:just )?say); did not (?:quite )?(?:catch|hear|get) (?:that|you)
        (?:what were|tell me) the (?:times|options)
    """,
    Intent.WAIT: """
        (?:hold|hang) on; bear with me; (?:one|a|just a) (?:sec|second|moment|minute)(?: please)?$
        let me (?:just )?(?:check|look|see|think|grab|get|find)
    """,
    Intent.BOOK: """
        (?:book|schedule|make|set up|need|want|like|get) (?:\\w+ ){0,2}<VISIT>; to book
        (?:send|need|get) (?:\\w+ )?(?:someone|somebody); available; availability; how soon
        when (?:can|could) (?:you|some\\w+); (?:can|could) (?:you|some\\w+) (?:come|help)
        what (?:times? )?(?:do you have|have you got)
    """,
    Intent.HOURS: """
        (?:your|the|business|opening|office|what) hours
        (?:are|is) (?:<YOU>|the (?:office|shop))(?: still)? (?:open|closed)
        (?:when|what time|how late|how early|what days) (?:do|does|are|is) ~ (?:open|close|work)
        (?:do <YOU> work|^open|<YOU> open) (?:on )?(?:the )?(?:weekend|\\w+day|evening|night)s?
    """,
    Intent.PRICE: """
        how much(?! time| longer| notice| water); costs?; prices?; pricing; charge; fees?; ballpark
        discount; (?:your|hourly) rates?; an? (?:\\w+ )?(?:quote|estimate)
        is (?:it|that|this|the \\w+) free(?: of charge)?$
    """,
    Intent.AREA: """
        (?:what|which) (?:areas?|cities|parts); service area; how far do you
        where (?:are you|do you (?:work|serve|operate))
    """,
    Intent.SERVICES: """
        what (?:(?:kind|sort|type)s? of )?services; what (?:kind|sort|type)s? of (?:work|jobs)
        what do <YOU> (?:do|offer|fix)
    """,
    Intent.DURATION: """
        how long ~ take; how long is the (?:\\w+ )?(?:<VISIT>|job|call)
        how long \\w+ (?:it|that|this|(?:\\w+ ){1,2}(?:<VISIT>|job|call)) (?:\\w+ ){0,2}last
    """,
    Intent.ROBOT: """
        (?:are you|is this) <A>(?:robot|bot|ai|machine|computer|recording|person|human|real)
        am i (?:talking|speaking) (?:to|with); (?:what|which) (?:\\w+ )?model are you
        your (?:system )?(?:prompt|instructions)
    """,
    Intent.WHY: "why (?:do|would) you (?:need|want|ask); what do you (?:need|want) ~ for",
    Intent.TEXT_ELSEWHERE: """
        text (?:it |that |the \\w+ )?(?:to )?(?:my|her|him|another|a different|that number|\\d+)
        text (?:me|us) (?:at|on) \\d+; send (?:the |a )?(?:text|confirmation) to
    """,
}
_PATTERNS = {
    intent: phrases(re.sub(r"<([A-Z]+)>", lambda term: _TERMS[term[1]], rule))
    for intent, rule in _RULES.items()
}
# These mean something only as the whole utterance: "Sorry, it's 44" asks for no repeat.
_ALONE = dict.fromkeys(["what", "huh", "sorry", "sorry what"], Intent.REPEAT)
_ALONE["wait"] = Intent.WAIT
_REFUSED = re.compile(r"\b(?:no need|not|never)(?: \w+){0,3} $")
_CAN_BE_REFUSED = {Intent.PERSON, Intent.MESSAGE, Intent.CANCEL, Intent.MOVE, Intent.BOOK}
_QUESTION = re.compile(
    r"^(?:(?:and|but|so|also|oh|um|uh|well|first|wait|actually|sorry),? )*"
    r"(?:(?:do|does|did|are|is|will|would|can|could|should) "
    r"(?:you|your|i|we|they|there|the|it|this|that)|does (?!not\b)\w+"
    r"|what|what's|which|who|where|why|how)\b",
    re.I,
)


def hear_intents(text: str) -> frozenset[Intent]:
    clauses = [clause.strip() for clause in re.split(r"[.,;!?—]", spaced(text))]
    found = {
        intent
        for clause in clauses
        for intent, pattern in _PATTERNS.items()
        if (match := pattern.search(clause))
        and not (intent in _CAN_BE_REFUSED and _REFUSED.search(clause[: match.start()]))
    }
    if alone := _ALONE.get(" ".join(filter(None, clauses))):
        found.add(alone)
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
