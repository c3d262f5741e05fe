"""What a question about a report is asking for: by rule, then by the nearest example."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from knowledge.answering.subjects import subject_terms
from knowledge.retrieval.postings import terms
from ori.ml.embeddings import nearest
from referee.models import Claim


class Topic(StrEnum):
    ACCURACY = auto()
    CHANGES = auto()
    OBJECTIONS = auto()
    ARGUMENTS = auto()
    CONTESTED = auto()
    NOT_ADDRESSED = auto()
    CONTRADICTED = auto()
    SUPPORTED = auto()
    OVERVIEW = auto()


# The first that matches counts.
RULES = {
    Topic.ACCURACY: r"accura|reliab|trust|how (often|sure|confident)|confidence|error rate",
    Topic.CHANGES: r"\b(changed|revision|(last|previous|earlier|first) (version|draft))\b",
    Topic.OBJECTIONS: r"\b(object(ion|s? to)|counter-?(argument|example)|critics?\b|unanswered)",
    Topic.ARGUMENTS: r"\b(arguments?|premises?|conclusions?|valid|reasoning)\b",
    Topic.CONTESTED: r"\b(contested|sources (disagree|conflict)|both sides)\b",
    Topic.NOT_ADDRESSED: r"\b(un|not |n't )(address|support)|no evidence|citations?\b",
    Topic.CONTRADICTED: r"\b(contradict|wrong\b|false\b|mistak|errors?\b|incorrect)",
    Topic.SUPPORTED: r"\b(support|get right|(correct|fine|ok|okay|solid)\b|hold up)",
    Topic.OVERVIEW: r"\b(summar|overall|overview|first\b|priorit|weak|improve)",
}
EXAMPLES = {
    Topic.OVERVIEW: [
        "What should I work on?",
        "How did my paper do?",
        "What are the main problems with my draft?",
        "Is my essay any good?",
        "Where do I start revising?",
    ],
    Topic.ACCURACY: ["Could the report be mistaken?", "How much should I believe these verdicts?"],
    Topic.OBJECTIONS: ["What would an opponent say?", "What have I failed to respond to?"],
    Topic.CHANGES: ["Is this draft better than the one before?"],
}
NUMBERS = re.compile(
    r"(?:\b(?:claims?|number|no\.)\s*#?|#)(\d{1,6}(?:\s*(?:,|and|&)\s*\d{1,6})*)", re.I
)
BARE_NUMBER = re.compile(r"(?:(?:and|what about|how about|why)\s+)*(\d{1,6})\W*", re.I)
ABOUT_THE_FEEDBACK = re.compile(
    r"\b(i|my|mine|your?|verdicts?|marked|flagged|report|claims?|premises?|contradicted|"
    r"supported|addressed|contested|valid)\b",
    re.I,
)
LEANS_BACK = re.compile(r"\b(it|that|this|these|those|them)\b|^\W*(why|how so|really)\W*$", re.I)
DISAGREES = re.compile(
    r"(not|n.t) agree|\b(disagree|dispute|you('re| are) (wrong|mistaken)|misread)\b", re.I
)
THANKS = re.compile(r"(?:ok(?:ay)?\W+)?(?:thanks|thank you|ok|okay|great|got it)\W*", re.I)
FEEDBACK_TERMS = frozenset(
    terms(
        """
        accurate address agree answered biggest change check citation confidence confident
        contested contradict conclusion correct disagree dispute draft error essay evidence false
        feedback fine first fix flag get got improve incorrect marked misread mistake need often
        ok okay overall paper paragraph part passage point premise quote really reliable remark
        report revise revision reword right section sentence show solid source statement summarise
        summarize summary support sure thesis treatment trust unanswered unsupported valid verdict
        version weak weakest
        """
    )
)
# Of a question's subject, how much a claim must mention to be the one that is meant.
MENTIONED = 0.6


def numbers_in(question: str) -> list[int]:
    bare = BARE_NUMBER.fullmatch(question)
    named = " ".join([bare[1]] if bare else NUMBERS.findall(question))
    return list(dict.fromkeys(map(int, re.findall(r"\d+", named))))


def subject_of(question: str) -> set[str]:
    """What it is about, other than the feedback itself."""
    return subject_terms(question) - FEEDBACK_TERMS


def topic_by_rule(question: str) -> Topic | None:
    return next((topic for topic, rule in RULES.items() if re.search(rule, question, re.I)), None)


def topic_by_meaning(question: str) -> Topic | None:
    return nearest(question, EXAMPLES, floor=0.55, margin=0.02)


def claims_meant(question: str, claims: Sequence[Claim]) -> list[Claim]:
    """Those that mention most of its subject and, of those, any with the verdict it names."""
    subject, topic = subject_of(question), topic_by_rule(question)
    shares = {each: mentions(subject, each.statement) for each in claims}
    best = max([MENTIONED, *shares.values()])
    meant = [each for each in claims if shares[each] == best]
    return [each for each in meant if each.verdict == topic] or meant


def mentions(subject: set[str], text: str) -> float:
    return len(subject.intersection(terms(text))) / max(len(subject), 1)
