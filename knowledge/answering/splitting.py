"""Taking a composite question apart, by rule."""

import re

from knowledge.answering.followups import Exchange, standalone
from knowledge.answering.sentences import sentences
from knowledge.retrieval.postings import terms

WH = r"(?:(?:in|on|at|by|to|for|from|of) )?(?:who|whom|whose|what|which|when|where|why|how)"
AUXILIARY = r"(?:is|are|was|were|do|does|did|can|could|will|would|should|has|have)"
REQUEST = r"(?:explain|describe|define|compare|contrast|summari[sz]e|outline|tell me about)"
POLITE = r"(?:(?:please|briefly|can you|could you) )*"

BULLET = re.compile(r"^[^\S\n]*(?:[-*•]|\(?\d{1,2}[.)])\s+|(?<=[?;] )\(?\d{1,2}[.)]\s+", re.M)
OPENS_A_QUESTION = re.compile(rf"(?:and |also,? )*{POLITE}(?:{WH}|{AUXILIARY}|{REQUEST})\b", re.I)
LEADING_AND = re.compile(r"^(?:(?:and|also),? )+", re.I)
NEXT_CLAUSE = re.compile(
    r"(?<=\?)\s+|(?:[,;]? and(?: also)?,?|;) "
    rf"(?={WH}\b|{REQUEST}\b|{AUXILIARY} (?:you|i|we|it|there)\b)"
    rf"|, and (?={AUXILIARY}\b)|, (?=(?:who|what|when|where|why|how) {AUXILIARY}\b)",
    re.I,
)
ITEM_BREAK = re.compile(r",? and |, |,? (?:vs\.?|versus) ")
LISTS = [
    (rf"{POLITE}(?:compare|contrast|compare and contrast) (?P<items>.+?)(?P<rest> on .+)", "{}"),
    (
        rf"{POLITE}(?:compare and contrast|{REQUEST}|what (?:is|are|were)) (?P<items>.+)",
        "What is {}?",
    ),
    (r"who (?:are|were) (?P<items>.+)", "Who is {}?"),
    (
        r"what (?:do|did|would) (?P<items>.+?)(?P<rest> (?:say|think|believe|argue|hold|mean)\b.*)",
        "What did {}?",
    ),
]
CONTRAST = re.compile(
    r"(?:.*\bdifferences? between (.+?) and|how (?:do|does|is) (.+?) (?:differ|different|compare)"
    rf" (?:from|to|with)|{POLITE}compare (.+?) (?:with|to)) (.+)",
    re.I,
)
BROAD = re.compile(
    rf"{POLITE}(?:tell me (?:all |everything )?about|summari[sz]e|(?:give me )?an? "
    r"(?:overview|summary|survey) of|what do you (?:know|have) (?:about|on)) (.+?)\W*",
    re.I,
)
LONGEST_ITEM = 6
# "The capital of Trinidad and Tobago" is one thing.
ONE_NAME = re.compile(r"\b(?:of|for|in|by|from) (?:the )?[A-Z]\w+ and [A-Z]")


def clauses(message: str) -> list[str]:
    """The separate questions in a message, each able to stand alone."""
    pieces: list[str] = []
    is_list = len(BULLET.findall(message)) > 1
    for sentence in sentences(BULLET.sub("", message)):
        if is_list or sentence.is_question or OPENS_A_QUESTION.match(sentence.text):
            pieces += [] if sentence.text.endswith(":") else _cut(sentence.text)
    if len(pieces) < 2:
        return [message]
    found: list[str] = []
    for piece in dict.fromkeys(pieces):
        found.append(standalone(LEADING_AND.sub("", piece), [Exchange(each) for each in found]))
    return found


def facets(question: str) -> list[str]:
    """A question for each thing that this one lists or compares, if it does."""
    bare = question.strip(" ?.!")
    if contrast := CONTRAST.fullmatch(bare):
        return [f"What is {item}?" for item in filter(None, contrast.groups())]
    if ONE_NAME.search(bare):
        return []
    for pattern, frame in LISTS:
        if found := re.fullmatch(pattern, bare, re.I):
            items, rest = ITEM_BREAK.split(found["items"]), found.groupdict().get("rest", "")
            if len(items) > 1 and all(0 < len(item.split()) <= LONGEST_ITEM for item in items):
                return [frame.format(item + rest) for item in items]
    return []


def broad_subject(question: str) -> str:
    """What it asks for an overview of, or ""."""
    found = BROAD.fullmatch(question)
    return found[1] if found else ""


def _cut(sentence: str) -> list[str]:
    """Cut only after a whole question, which "When and where…" or "In 1066, who…" lacks."""
    pieces, start = [], 0
    for found in NEXT_CLAUSE.finditer(sentence):
        piece = sentence[start : found.start()]
        is_asked = OPENS_A_QUESTION.match(piece) or piece.endswith("?")
        # "When it rained, who…" opens with a condition.
        is_condition = found[0] == ", " and not re.match(rf"{WH} {AUXILIARY}\b", piece, re.I)
        if is_asked and terms(piece) and not is_condition:
            pieces.append(piece.rstrip("?") + "?")
            start = found.end()
    return [each[0].upper() + each[1:] for each in [*pieces, sentence[start:]]]
