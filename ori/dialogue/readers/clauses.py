"""An utterance in clauses, each with the kind of remark that it is.

People say several things in one breath and a recogniser may punctuate none of them, so clauses
are found by grammar: a conjunction, or the way that a question or a new sentence begins.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ori.dialogue.meanings import Cue, Subject
from ori.dialogue.readers.classifier import Lesson, Odds, Topic, classify
from ori.language.words import vocabulary

SURE = 0.5
SURE_OF_PERSON = 0.7
# Anything new to the reader looks a little like an instruction, or like a question in disguise.
SURE_WITHOUT_GRAMMAR = 0.8
# Remarks that say nothing of why they rang, or of the work.
PLEASANTRIES = {"yes", "no", *Cue} - {Cue.BOOK, Cue.ANOTHER, Cue.HAS_QUOTE}
MOST_CLAUSES = 16
# "Leave it" is either of these, so their odds count together.
_LETTING_BE = (Cue.KEEP, Cue.GIVE_UP)

_SUBJECT = r"(?:i|we|you|he|she|it|they|there|that)(?:'\w{1,2})?"
_INVERSION = (
    r"(?:(?:do|does|did|are|will|would|can|could|should) (?:you|i|we|they|he|she|some(?:one|body))"
    r"|(?:is|does) (?:he|she|there|that|this|it))"
)
_WH = r"(?:how (?:do|much|long|about|soon)|where (?:do|is)|what(?:'s| is| time| do| are| about))"
_ANSWER = "no|nope|yes|yeah"
_DAY = r"(?:today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
_HOUR = r"(?:noon|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\d\d?)"
# A full stop counts unless it follows an initial or a short title.
# A run of marks is tried only from its start, or a long one would take quadratic time.
_PUNCTUATION = (
    r"(?:(?<!\b\w)(?<!\b[dms][rst])(?<!\bmrs)(?<!\bapt)(?<!\.\.)\.|(?<![!;,])[!;,]|[\n—]|(?<=\?))"
    r"[.!;,\s]*(?:\s|$)|\n"
)
# A new clause may begin with one of these...
_OPENERS = (
    rf"(?:and|but|so|because|anyway) (?:also |now |then )?(?:{_SUBJECT}|{_INVERSION}|{_WH})",
    r"(?:and|but|so|because|anyway) (?:my|our|the|please|also|ask|text|call|just)",
    rf"(?:so|well) (?:{_DAY}|{_HOUR}|any(?:thing|time)|maybe|next|no)",
    rf"(?:maybe|perhaps|let's say) (?:on |next )?{_DAY}",
    rf"{_INVERSION}|{_WH}",
    r"i(?: need| want|'d like| just| have|'ve (?:got|had)|'ll|'m good)",
    r"please (?:call|text|ring|use)|now (?:the|my|our)",
    r"it's|it is|it was|my name|we're at|i'm at|that's all|(?:thanks )?(?:good)?bye",
)
_BOUNDARY = re.compile(rf"{_PUNCTUATION}| (?=(?:{'|'.join(_OPENERS)})\b)", re.I)
# ...unless it follows one of these, which make it part of the old one.
_JOINS = re.compile(
    r"\b(?:and|but|so|because|if|when|that|like|think|know|wondering|whether|what|how|where|why|"
    r"which|much|long|soon|time|or|me|sure|says?|said|now|then|also|anyway|all|is|do|did|would|"
    r"thanks|way|as)$|\b(?:what|which|how many)(?: (?!is|do|are)\w+){1,3}$",
    re.I,
)
# And a clause ends with one of these: "no | next week", "not noon | two o'clock".
_CLOSERS = (
    rf"^\W*(?:(?:oh|um|uh|well|okay|great|{_ANSWER}) )*(?:{_ANSWER})(?: dear)?"
    rf"(?= (?:{_DAY}|{_HOUR}(?<!one)|not|next|just|don't|book|leave|keep|make|try|use)\b)",
    rf"\bnot (?:on )?{_DAY}(?= (?:{_DAY}|sometime|next|maybe|any))",
    rf"\bnot (?:at )?(?:noon|{_HOUR} o'clock)(?= (?:{_HOUR}|maybe|any))",
    r"\b(?:no good|won't work|doesn't work)(?= (?!for|at|any|either|on|any ?more)\w)",
    r"\boh my god(?= \w)",
)
_CLOSER = re.compile("|".join(_CLOSERS), re.I)
_LEAD_IN = re.compile(
    r"(?:(?:oh(?! my)|um+|uh+|er|well|so|and|but|anyway|because|at|"
    r"calling(?: about| because)?(?= my| our| the)|(?:hi|hello|hey)(?: there)?|"
    r"yeah(?= so| hi| my| i | our| we| the)|okay(?= so| that)|"
    r"that's (?:fine|great)(?= my| i | our))(?![\w'-])[\s,.]+(?=\w))*",
    re.I,
)
_LINKS = vocabulary("and but so well oh um uh er at in on it's i'm we're the my of for to")
_QUESTION = re.compile(
    rf"(?:(?:also|first|wait|actually|sorry) )*(?:{_INVERSION}|(?:does|is|are|will) (?!not\b)\w+"
    r"|am i|what|which|who|where|why|how)\b",
    re.I,
)


@dataclass(frozen=True)
class Clause:
    text: str
    start: int
    end: int
    odds: Odds

    @property
    def kind(self) -> str | None:
        """A label of the remark examples, or None when the reader is unsure."""
        asked = max(Subject, key=self.odds.__getitem__)
        if self.is_question and self.odds.of(*Subject) >= SURE:
            return asked
        if self.odds.of(*_LETTING_BE) >= SURE:
            return max(_LETTING_BE, key=self.odds.__getitem__)
        label = self.odds.sure(SURE)
        if label == "instruction" and re.match(_WH, self.text, re.I):
            return Subject.OTHER  # "What's the gate code?" tells nobody how to get in.
        needs_more = label in (*Subject, "instruction")
        return None if label and needs_more and self.odds[label] < SURE_WITHOUT_GRAMMAR else label

    @property
    def subject(self) -> Subject | None:
        """What it asks about, if it is a question."""
        return next((each for each in Subject if each == self.kind), None)

    @property
    def is_question(self) -> bool:
        return is_question(self.text)


def clauses_of(text: str, lessons: Sequence[Lesson] = ()) -> list[Clause]:
    return [
        Clause(text[start:end], start, end, classify(Topic.REMARK, text[start:end], lessons))
        for start, end in _spans(text)
    ]


def asks_for_a_person(text: str, lessons: Sequence[Lesson] = ()) -> bool:
    return any(clause.odds["person"] >= SURE_OF_PERSON for clause in clauses_of(text, lessons))


def is_question(text: str) -> bool:
    return text.endswith("?") or (bool(_QUESTION.match(text)) and len(text.split()) > 2)


def verbatim(text: str, clauses: Sequence[Clause], chosen: Iterable[Clause]) -> str:
    """The chosen clauses, with the speaker's own words between those that are neighbours."""
    runs: list[list[Clause]] = []
    for clause in chosen:
        if runs and clauses.index(clause) == clauses.index(runs[-1][-1]) + 1:
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return ", ".join(" ".join(text[run[0].start : run[-1].end].split()) for run in runs)


def punctuated(text: str, clauses: Sequence[Clause]) -> str:
    """With a stop after each clause that had none, which the parser of times goes by."""
    for clause in reversed(clauses):
        if text[clause.end : clause.end + 1] == " ":
            text = f"{text[: clause.end]}.{text[clause.end :]}"
    return text


def without(text: str, clauses: Iterable[Clause]) -> str:
    for clause in sorted(clauses, key=lambda each: -each.start):
        text = f"{text[: clause.start].rstrip()}, {text[clause.end :].lstrip(' ,.')}"
    return text.strip(" ,")


def _spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    start = 0
    gaps = [(gap.start(), gap.end(), gap[0] == " ") for gap in _BOUNDARY.finditer(text)]
    gaps += [(closer.end(), closer.end() + 1, False) for closer in _CLOSER.finditer(text)]
    for end, following, may_join in sorted(gaps):
        is_joined = may_join and _JOINS.search(text[start:end][-40:])
        if end > start and not is_joined and len(spans) < MOST_CLAUSES - 1:
            spans.append((start, end))
            start = following
    trimmed = (_trimmed(text, *span) for span in [*spans, (start, len(text))])
    return [(start, end) for start, end in trimmed if _says_something(text[start:end])]


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    start = end - len(text[start:end].lstrip(" ,.;!?\n"))
    lead_in = _LEAD_IN.match(text, start, end)
    return lead_in.end() if lead_in else start, start + len(text[start:end].rstrip(" ,.;!\n"))


def _says_something(text: str) -> bool:
    """An emoji does, but not the "and" or "it's" left behind where a parser took a value out."""
    words = re.findall(r"[\w'\u2600-\U0001faff]+", text.casefold())
    return not _LINKS.issuperset(words)
