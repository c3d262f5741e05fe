"""What somebody who objects to a thesis would be objecting to."""

import re
from dataclasses import dataclass
from typing import Self

from knowledge.retrieval.terms import terms
from referee.claims.anaphora import ISM, TITLED
from referee.claims.grammar import subject_of

NEGATION = re.compile(
    r"\b(?:not|no|never|cannot|nobody|nothing|neither|false|impossible|incompatible)\b|n[’']t\b",
    re.I,
)
REJECTED = re.compile(
    r"(?: \w+){0,4}? (?:(?:is|are) (?:\w+ )?"
    r"(?:false|mistaken|wrong|untenable|incoherent|implausible|"
    r"unsound|flawed|too)|fails?|cannot|can[’']t"
    r"|(?:is|does) not (?:true|correct|work|succeed|explain)"
    r"|be (?:rejected|abandoned))\b",
    re.I,
)
REJECTS = re.compile(r"\b(?:reject|abandon|refute|against|undermine|unlike)\w* (?:\w+ )?$", re.I)
ACCEPTS = re.compile(r"\b(?:accept|adopt|prefer|defend|endorse|is) $")
# Words that pass judgement on a view without saying what it is.
APPRAISAL = frozenset(
    terms(
        "true false correct mistaken sound best accept reject theory view account concept idea "
        "notion claim position approach plausible defensible must only one argument"
    )
)


@dataclass(frozen=True)
class Target:
    thesis: str
    # Named views that the thesis stands for, and those that it stands against.
    defends: tuple[str, ...]
    attacks: tuple[str, ...]

    @classmethod
    def of(cls, thesis: str) -> Self:
        defends, attacks = [], []
        for view in [*TITLED.finditer(thesis), *ISM.finditer(thesis)]:
            before, after = thesis[: view.start()], thesis[view.end() :]
            is_subject = len(before.split()) < 2
            if REJECTS.search(before) or (is_subject and REJECTED.match(after)):
                attacks.append(view[0])
            elif is_subject or ACCEPTS.search(before):
                defends.append(view[0])
        # "Kant's ethics should be rejected" names its view by no form that a pattern would know.
        subject = subject_of(thesis)
        if subject and not attacks and REJECTED.match(thesis, len(subject)):
            attacks.append(subject)
        return cls(thesis, tuple(defends), tuple(attacks))

    @property
    def is_denial(self) -> bool:
        """An attack on what such a thesis speaks of is likely to be on the author's side."""
        return not self.defends and bool(self.attacks or NEGATION.search(self.thesis))

    def shared_terms(self, text: str) -> set[str]:
        return set(terms(text)) & set(terms(self.thesis)) - APPRAISAL

    def is_defended_in(self, text: str) -> bool:
        return any(_family(view).search(text) for view in self.defends)

    def is_attacked_in(self, text: str) -> bool:
        return any(_family(view).search(text) for view in self.attacks)


def _family(view: str) -> re.Pattern[str]:
    """Matches a view and those who hold it: "hedonism", "hedonist", "hedonistic"."""
    name = view.lower().removeprefix("the ")
    if not name.endswith("ism"):
        return re.compile(re.sub("['’]", "['’]", re.escape(name)), re.I)
    root = re.sub("^s[ck]", "s[ck]", re.escape(name.split()[-1].removesuffix("ism")))
    return re.compile(rf"(?<![\w-]){root}(?:is[mt]\w*|s|al)?\b", re.I)
