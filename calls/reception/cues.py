"""Turns of phrase that mean something only on a receptionist's call."""

import re

from calls.reception.state import Part, Phase

THIS_NUMBER = re.compile(
    r"\b(?:(?:this|same|my\s+current)\s+(?:phone\s+)?(?:number|phone|line|cell)|caller\s+id|"
    r"(?:number|one|phone)\s+(?:that\s+)?i'm\s+(?:calling|on|using)|(?:reach|call)\s+me\s+here)",
    re.I,
)
THIS_ONE = re.compile(r"\b(?:this|that|same|the\s+same)\s+(?:one|number)\b", re.I)
DIGITS = {"won": "1", "to": "2", "too": "2", "for": "4", "ate": "8"}
SOUNDS_LIKE_A_DIGIT = re.compile(rf"\b(?:{'|'.join(DIGITS)})\b(?=[ ,-]+\d)", re.I)
# Nobody says a dash or a point in "nineteen forty-seven Elm Street", but a recogniser writes one.
BROKEN_HOUSE_NUMBER = re.compile(
    r"\b(?:\d{1,3}(?:[.-]\d{1,2}){1,3}|\d to \d)(?=,? [A-Z][a-z]+ [A-Z])"
    r"|\b\d+th(?=-[A-Z][a-z])"
)
NEGATED = re.compile(r"\b(?:not|don't|isn't|can't|won't|instead|no\s+good)\b", re.I)
ENDING = re.compile(
    r"\b(?:ends?|ending)\s+(?:in|with)\b|\blast\s+(?:\w+\s+)?(?:digits?|four)\b", re.I
)
PLAIN_NO = re.compile(
    r"^\W*(?:(?:oh|uh|um|well|ok|okay|thanks|thank you)\W+)*(?:no|nope|nah|not|none|neither|"
    r"nothing|i'm (?:good|fine|ok))\b|(?:doesn't|don't|won't) work|no good|can't (?:do|make)",
    re.I,
)
ALSO_NO = {
    Phase.CALLER_ID: re.compile(
        r"^\D*\b(?:(?:use|try|call|on) my \w+|(?:another|different|other) (?:number|one))\W*$", re.I
    ),
    Phase.ANYTHING_ELSE: re.compile(
        r"^(?:(?:ok|okay|great|perfect|no|nope|that's|it|i|think|thanks?|you|so|very|much|a|lot|"
        r"cheers|for|your|help)\b\W*)+$",
        re.I,
    ),
}
ONE_PART = re.compile(r"(?:well )?(?:the|my) (?:\w+ )?(?:name|address|number|time|day)\b", re.I)
HEDGED = re.compile(
    r"\b(?:but|no|not|if|or|maybe|instead|though|unless|except|think|guess|suppose|wait|actually|"
    r"only|provided|long as|probably|might|wrong|change|rather)\b|n't\b|\?",
    re.I,
)
ASKS_TO_CHANGE = re.compile(r"\b(?:change|correct|update) (?:the|my|that)\b", re.I)
CALLS_BACK = re.compile(r"\b(?:call|try|phone|ring)(?: you)? (?:back|again|later)[^,.?!]*", re.I)
ASKS_IF_OPEN = re.compile(r"^.*\b(?:open|closed?|work)\b", re.I)
DESTINATION = re.compile(
    r"(?P<from>.*?\b(?:mov|re-?sched|re-?book|chang|push|switch|shift|postpon).*?)"
    r"(?:\b(?:to|until|till)\b(?P<to>.*))?$",
    re.I | re.S,
)
PARTS = {
    Phase.SPELLING: r"\bspel|\bwith (?:an?|two|double|one) [a-z](?:'?s)?\b",
    Phase.NAME: r"(?<!street )\b(?:sur)?name\b(?! of)",
    Phase.ADDRESS: r"\b(?:address|street|house)\b",
    Phase.TOWN: r"\b(?:town|city)\b",
    Phase.PHONE: r"\b(?:phone|number)\b",
    Phase.TIME: r"\b(?:time|day|date)\b",
    Phase.JOB: r"\b(?:job|problem)\b",
}
FINER_PARTS = {
    Part.FIRST_NAME: r"\b(?:first|given) name\b",
    Part.LAST_NAME: r"\b(?:last |family |second |sur)name\b",
    Part.HOUSE_NUMBER: r"\b(?:house|street|building) number\b",
    Part.STREET: r"\bstreet\b(?! number| address)",
}
ASKS_FOR_WORK = re.compile(
    r"\byou(?: guys)? (?:\w+ )?(?:do|fix|repair|install|replace|handle|come|help|look|clear|"
    r"unclog|service|work on|deal with|send)\b"
    r"|\b(?:can|could|would) you\b"
    r"(?! (?:please )?(?:tell|explain|recommend|suggest|advise|confirm|let \w+ know)\b)"
    r"|\bsome(?:one|body)\b|\bhow much\b|\bcost\b|\bcharge\b",
    re.I,
)
