"""What "this view" stands for: a view just named, just stated, or just given to somebody."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from referee.claims.claim import OBJECTOR, SUPPOSITION, UNNAMED
from referee.claims.grammar import is_clause, subject_of
from referee.claims.voices import HOLDS, KINDS

LONGEST_VIEW = 30

THIS_VIEW = re.compile(
    rf"\b(?:[Tt]his|^That|[Ss]uch an?|^The(?= view| theory)) ({KINDS})\b(?![ —]that\b| of\b| to\b)"
)
ISM = re.compile(
    r"\b(?:(?:act|rule|hard|soft|moral|ethical|psychological|substance|property|global|local|"
    r"logical|scientific|cultural)[ -])?(?!"
    r"(?:critic|mechan|organ|syllog|aphor|rac|sex|class)ism)[\w-]{3,}ism\b",
    re.I,
)
TITLED = re.compile(
    r"(?:\b[Tt]he|[A-Z]\w+[’']s) (?:(?!first|second|same|main|best|only|other"
    r"|following|above)[\w-]+ ){1,2}"
    r"(?:theory|argument|principle|thesis|approach)\b(?! (?:that|of|for|against)\b)"
    r"|\b[Tt]he (?:principle|theory|doctrine) of (?:\w+(?:al|ent|ive|ble) )?\w+"
    r"|\b(?:[Vv]irtue|[Cc]are) ethics"
)
DEFINED = re.compile(rf"((?:[\w’'-]+ ){{1,4}}?)is (?:the|an?) (?:\w+ )?(?:{KINDS}) that ")
STATED = re.compile(rf"\b(?:{HOLDS}|(?:{KINDS}|belief|notion|assumption)(?: [^,;]*? is)?) that ")
# These are ways of going about things, which no "that" can spell out.
UNSTATABLE = {"argument", "approach", "perspective"}
POINTS_ELSEWHERE = re.compile(r"(?:it|this|that|these|they|he|she|there|here|I|we)\b", re.I)


@dataclass(frozen=True)
class Mention:
    words: str
    speaker: str
    # What a "this view" in it was found to mean.
    view: str = ""


@dataclass(frozen=True)
class Antecedents:
    """The latest statement comes first."""

    mentions: Sequence[Mention]
    mid_sentence: Callable[[str], str]

    def meant_by(self, kind: str, person: str | None) -> str | None:
        """`person` is whoever has just been spoken of, if only one has."""
        last = self.mentions[0]
        if len(self._names(last, kind)) > 1 and not last.speaker:
            return None
        if defined := DEFINED.match(last.words):
            return self.mid_sentence(defined[1].strip())
        theirs = f"{person}’s {kind}" if person else None
        if kind in UNSTATABLE:
            return last.view or self.named(kind) or theirs
        return last.view or self._stated(kind) or self.named(kind) or theirs or self._asserted(kind)

    def named(self, kind: str) -> str | None:
        for mention in self.mentions[:2]:
            names = self._names(mention, kind)
            if len(names) == 1:
                return self.mid_sentence(names[0])
            if names or mention.speaker:
                break
        return None

    def _names(self, mention: Mention, kind: str) -> list[str]:
        words = f"{mention.speaker}: {mention.words}"
        names = [x for x in TITLED.findall(words) if ("argument" in x) == (kind == "argument")]
        names += [] if kind in {"argument", "claim", "idea"} else ISM.findall(words)
        # "Compatibilism is opposed to libertarianism" is about the first of the two.
        names = [each for each in names if each == subject_of(mention.words)] or names
        return list({each.lower(): each for each in names}.values())

    def _stated(self, kind: str) -> str | None:
        """Somebody's statement, or else the last thing that follows a "holds that"."""
        last = self.mentions[0]
        if ISM.fullmatch(last.speaker):
            return None
        if last.speaker not in {"", SUPPOSITION}:
            is_named = last.speaker not in {OBJECTOR, UNNAMED} and last.speaker[0].isupper()
            theirs = f"{last.speaker}’s {kind}" if is_named else None
            return self._spelled_out(kind, last.words) or theirs
        frames = list(STATED.finditer(last.words))
        if not frames or self._names(last, kind)[:1] == [subject_of(last.words)]:
            return None
        words = re.split(r"[;:—]", last.words[frames[-1].end() :])[0]
        return self._spelled_out(kind, words) if is_clause(words) else None

    def _asserted(self, kind: str) -> str | None:
        """The author's own last statement, if it is a plain one."""
        words = self.mentions[0].words
        is_plain = words.endswith(".") and not re.search(r"[,;:—(“\"]|\bthat\b", words)
        stands_alone = subject_of(words) and not POINTS_ELSEWHERE.match(words)
        return self._spelled_out(kind, words) if is_plain and stands_alone else None

    def _spelled_out(self, kind: str, words: str) -> str | None:
        if len(words.split()) > LONGEST_VIEW:
            return None
        return f"the {kind} that {self.mid_sentence(words).rstrip('.')}"
