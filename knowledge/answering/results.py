"""An answer, built up one statement at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from knowledge.answering.agent import Step
from knowledge.answering.citations import disarm
from knowledge.answering.evidence import Finding
from knowledge.answering.synthesis import Verdict
from knowledge.models import Passage

REFUSAL = "I couldn't find an answer to that in these documents."


@dataclass(frozen=True)
class Citation:
    number: int
    passage: Passage
    # The sub-question that found it.
    question: str


@dataclass(frozen=True)
class Statement:
    text: str
    citations: Sequence[Citation]
    is_quote: bool
    # The sub-question that it answers.
    question: str

    def __str__(self) -> str:
        return f"{disarm(self.text)} " + "".join(f"[{each.number}]" for each in self.citations)


@dataclass
class Answer:
    # As it was searched for, which for a follow-up is not as it was typed.
    question: str
    findings: list[Finding] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    dropped: list[Verdict] = field(default_factory=list)
    note: str = ""

    @property
    def refused(self) -> bool:
        return not self.statements

    @property
    def refusal(self) -> str:
        """The reason for one, where there is more to say than that nothing was found."""
        return next((finding.refusal for finding in self.findings if finding.refusal), "")

    @property
    def confidence(self) -> float:
        return max((finding.confidence for finding in self.findings), default=0.0)

    @property
    def unanswered(self) -> list[str]:
        """The parts of a composite question that were refused while others were not."""
        if self.refused or len(self.findings) < 2:
            return []
        return [finding.question for finding in self.findings if not finding.evidence]

    @property
    def text(self) -> str:
        if self.refused:
            return self.refusal or REFUSAL
        prose = " ".join(str(each) for each in self.statements if not each.is_quote)
        quotes = [str(each) for each in self.statements if each.is_quote]
        gaps = [f"Not found: {disarm(question)}" for question in self.unanswered]
        return "\n\n".join(filter(None, [prose, *quotes, *gaps, self.note]))

    def say(self, text: str, sources: dict[Passage, str], *, is_quote: bool) -> Statement:
        """Add a statement. `sources` has its passages, each with the question that found it."""
        cited = {each.passage: each for each in self.citations}
        for passage, question in sources.items():
            if passage not in cited:
                cited[passage] = Citation(len(cited) + 1, passage, question)
                self.citations.append(cited[passage])
        citations = [cited[each] for each in sources]
        self.statements.append(Statement(text, citations, is_quote, next(iter(sources.values()))))
        return self.statements[-1]
