"""What has to be shown for a claim to stand: that a view is true, or only that someone holds it."""

import re
from dataclasses import dataclass
from typing import Self

from ori.files.plaintext import tidy
from referee.verdicts.reports import mentions, names_of, report_in

# In characters. Longer text would crowd the evidence out of what the model can read.
LONGEST = 1000
SUBJECT = re.compile(r"((?:[^\s,]+ ){1,4}?)(?:is|are|was|were|has|have|can|must|does|do)\b")


@dataclass(frozen=True)
class Proposition:
    text: str
    # Whom the claim gives the view to. Empty when it asserts the view itself.
    holder: str = ""

    @classmethod
    def of(cls, claim: str, attributed_to: str = "") -> Self:
        text = tidy(claim[:LONGEST])
        if attributed_to and names_of(attributed_to):
            return cls(f"According to {attributed_to}, {text}", attributed_to)
        if attributed_to:
            return cls(text, attributed_to)
        report = report_in(text)
        if report is None:
            return cls(text)
        if names_of(report.holder):
            return cls(text, report.holder)
        # "He holds that" could be anyone, so nothing could show it.
        is_pronoun = report.holder.lower() in {"he", "she", "they"}
        return cls(text) if is_pronoun else cls(report.view.strip(), report.holder)

    @property
    def is_anyones(self) -> bool:
        """As in "some argue that": one source can show it, and none can refute it."""
        return bool(self.holder) and not names_of(self.holder)

    def is_subject_of(self, text: str) -> bool:
        """False only if the claim has a plain subject and the text has no word of it."""
        subject = SUBJECT.match(self.text)
        return not subject or not names_of(subject[1]) or mentions(text, subject[1])
