"""What somebody who objects to a thesis would be objecting to."""

import re
from dataclasses import dataclass
from typing import Self

from knowledge.answering.scholar.objections import View
from knowledge.retrieval.postings import terms
from referee.claims.grammar import subject_of
from referee.claims.views import ISM, TITLED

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
ENDORSED = re.compile(r"(.+?) (?:is|are) (?:the |an? )?(?:correct|true|sound|right|best)\b")
OWNED = re.compile(r"\w[’']s ")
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

    @property
    def view(self) -> View:
        # "Moore's proof refutes scepticism" is opposed by the proof's critics, not by any sceptic.
        is_about_another = self.attacks and OWNED.search(self.thesis.partition(self.attacks[0])[0])
        if self.attacks and not self.defends and not is_about_another:
            return View(self.thesis, _mid_sentence(self.attacks[0]), is_rejected=True)
        endorsed = ENDORSED.match(self.thesis)
        name = endorsed[1] if endorsed else next(iter(self.defends), "")
        spelled_out = f"the view that {self.thesis.rstrip('.')}"
        # A name that only the sources gave it is how their objections will be found.
        thesis = self.thesis if name in self.thesis else f"{name} is true: {self.thesis}"
        return View(thesis, _mid_sentence(name) or spelled_out)

    def shared_terms(self, text: str) -> set[str]:
        return set(terms(text)) & set(terms(self.thesis)) - APPRAISAL

    def is_defended_in(self, text: str) -> bool:
        return any(_family(view).search(text) for view in self.defends)

    def is_attacked_in(self, text: str) -> bool:
        return any(_family(view).search(text) for view in self.attacks)


def _mid_sentence(name: str) -> str:
    return name[:1].lower() + name[1:]


def _family(view: str) -> re.Pattern[str]:
    """Matches a view and those who hold it: "hedonism", "hedonist", "hedonistic"."""
    name = view.lower().removeprefix("the ")
    if not name.endswith("ism"):
        return re.compile(re.sub("['’]", "['’]", re.escape(name)), re.I)
    root = re.sub("^s[ck]", "s[ck]", re.escape(name.split()[-1].removesuffix("ism")))
    return re.compile(rf"(?<![\w-]){root}(?:is[mt]\w*|s|al)?\b", re.I)
