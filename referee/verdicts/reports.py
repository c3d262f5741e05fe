"""Spotting a view that a writer reports without vouching for it: "Hume argued that..."."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from knowledge.answering.sentences import Sentence
from knowledge.retrieval.postings import terms

# "Shows", "finds" and "proves" are left out: whoever writes them agrees.
SAYS = r"""(?:
    argu(?:es?|ed|ing)|claim(?:s|ed|ing)?|holds?|held|believ(?:es?|ed|ing)|thinks?|thought|
    maintain(?:s|ed)?|contend(?:s|ed)?|insist(?:s|ed)?|assert(?:s|ed|ing)?|says?|said|
    den(?:y|ies|ied)|object(?:s|ed)?|repl(?:y|ies|ied)|respond(?:s|ed)?|teach(?:es)?|taught|
    writes?|wrote|propos(?:es?|ed)|posit(?:s|ed)?|suppos(?:es?|ed)|assum(?:es?|ed)|
    conclud(?:es?|ed)|declar(?:es?|ed)|alleg(?:es?|ed)|doubt(?:s|ed)?|worr(?:y|ies|ied)|
    reason(?:s|ed)|state[sd]|suggest(?:s|ed)?|speculat(?:es?|ed)|theori[sz](?:es?|ed)
)"""
# These take a view with no "that", but only a person does them: "Mill believed pleasure is good".
REGARDS = r"""(?:
    argue[sd]|believe[sd]|thinks|thought|claim(?:s|ed)|insist(?:s|ed)|says|said|den(?:ies|ied)|
    reject(?:s|ed)|defend(?:s|ed)|regard(?:s|ed)|consider(?:s|ed)|view(?:s|ed)|sees|saw|
    define[sd]|held|taught
)"""
REGARD = r"(?:argue|believe|think|claim|insist|say|deny|reject|regard|consider|view|see|hold)"
VIEW = r"""(?:
    view|thesis|doctrine|theory|belief|claim|idea|position|notion|assumption|hypothesis|
    objection|argument|contention|opinion|account|principle|conviction
)"""
NAME = r"(?-i:[A-ZÀ-Þ][\w.-]+(?:\ (?:(?:de|van|von|of)\ )?[A-ZÀ-Þ][\w.-]+)*)"
SCHOOL = r"(?:\w+(?:ists|ians)|critics|philosophers|proponents|opponents|s[ck]eptics|stoics)"
# "Moral claims are", "Greek thought was" and "Thought experiments" report nobody.
NOT_A_NOUN = r"(?!\ (?:is|are|was|were|has|have|can|may|make|do|and|or|about|experiments?)\b|[.,])"
FRAMES = [
    re.compile(pattern, re.I | re.X)
    for pattern in (
        r"(?:^|[,;:(]\ ?|\b(?:but|and|yet|that)\ )according\ to\ (?P<holder>[^,;:]{1,80})",
        rf"\baccording\ to\ (?P<holder>{NAME}|(?:\w+\ ){{0,2}}(?:{SCHOOL}|\w+ism|{VIEW})\b)",
        r"\b(?:on|in|under)\ (?P<holder>[^,;:]{1,30}?)\ (?:view|account|opinion|theory|picture),",
        r"^on\ (?P<holder>[^,;:]{1,30}?)\ (?:analysis|reading|conception|interpretation),",
        rf"(?:^|,\ |^but\ )for\ (?P<holder>{NAME}|(?:\w+\ )?{SCHOOL}|him|her|them),",
        r"(?:^|[;:])(?P<holder>[^;:]{1,160}?)\b(?:is|was|as|,)\ (?:the|an?)\ (?:\w+\ ){0,2}"
        rf"{VIEW}\ (?:that|according)\b",
        rf"(?:^|[;:])(?P<holder>[^;:]{{1,160}}?)\ {SAYS}(?:,[^,]{{1,40}},|\ \w+ly|\ instead)?"
        r"(?:\ that\b|[,:]\ [\"“])",
        rf"(?P<holder>{NAME}|\bs?he)(?:\ \([^)]*\))?(?:\ also|\ \w+ly)?\ {REGARDS}\b{NOT_A_NOUN}",
        rf"\b(?P<holder>(?:\w+\ )?{SCHOOL}|some|many|others|they)(?:\ also|\ \w+ly)?"
        rf"\ (?:{REGARD}|{REGARDS})\b",
        rf",\ (?P<holder>{NAME}|s?he|they|{SCHOOL})\ {SAYS}[,.]",
    )
]
RUMOURED = re.compile(
    r"\b(?:is|are|was|were|been) (?:\w+ )?(?:said|thought|believed|alleged|claimed) to\b"
)
# Put forward to be examined. Nobody need hold it.
SUPPOSED = re.compile(
    r"^(?:(?:but|so|therefore|thus|even),? )?if [^,]+,|"
    r"(?:\bwhether|\bhypothesi[sz]ed? that|\bthe hypothesis that|^suppose|^imagine)\b.*",
    re.I,
)
THE_WRITER = re.compile(
    r"\b(?:I|[Ww]e|[Oo]urs?|[Mm]y|[Aa]s$|results?|findings?|data|evidence|"
    r"stud(?:y|ies)|analys[ie]s|observations?|trials?|research)\b|^(?:This|It is)$"
)
ENDS_WITH_A_PERSON = re.compile(rf"(?:{NAME}|{SCHOOL}|\bs?he|some|others)$", re.I | re.X)
POINTS_BACK = re.compile(r"\b(?:s?he|they|him|his|her|their|them|this|that|these|it)\b", re.I)
CARRIES_ON = re.compile(r"(?:s?he|they|his|her|their|that is|in other words)\b", re.I)
TAKES_THE_FLOOR = re.compile(r"(?:but|however|yet|in fact|we|i)\b", re.I)
CONCLUDES = re.compile(r"(?:so|thus|therefore|hence|it follows)\b", re.I)
SOMEONES_ARGUMENT = re.compile(
    rf"({NAME})['\u2019]s?\ (?:\w+\ ){{0,2}}(?:argument|objection)", re.X
)
BRANCH = re.compile(r"(\w+) \w+(?:ists|ians|ism)$")
ANYONE = frozenset(
    terms(
        """
        another author believe critic defender few generally long might most objector often one
        opponent other people philosopher proponent scholar several sometimes theorist thinker
        supposition someone else widely writer commonly argued said thought held claimed
        """
    )
)
# "Utilitarians" and "utilitarianism" are one holder, which their stems do not show.
SHARED_LETTERS = 7


@dataclass(frozen=True)
class Report:
    # Whose view it is, in the sentence's words.
    holder: str
    # The words that the writer does not vouch for.
    view: str


def report_in(text: str) -> Report | None:
    for frame in FRAMES:
        for found in frame.finditer(text):
            holder = found["holder"].strip()
            if not _is_the_writer(holder, found[0]):
                is_aside = found[0].startswith(",") or "according" in found[0].lower()
                return Report(holder, text if is_aside else text[found.end() :])
    return Report("some", text) if RUMOURED.search(text) else None


def reports_in(sentences: Sequence[Sentence]) -> Iterator[Report | None]:
    """For each sentence of a passage, its report. One may run on into the next sentence."""
    last: Report | None = None
    speaker = ""
    conclusions = [index for index, each in enumerate(sentences) if CONCLUDES.match(each.text)]
    premises = range(0)
    for index, sentence in enumerate(sentences):
        report = report_in(sentence.text)
        if not report and TAKES_THE_FLOOR.match(sentence.text):
            speaker = ""
        if report and _points_back(report.holder):
            earlier = " ".join(each.text for each in sentences[:index])
            report = Report(speaker or _last_names(earlier), report.view)
        elif last and not report and CARRIES_ON.match(sentence.text):
            report = Report(last.holder, sentence.text)
        elif speaker and not report and (index in conclusions or index in premises):
            report = Report(speaker, sentence.text)
        yield report
        if report:
            speaker = report.holder
        elif arguer := SOMEONES_ARGUMENT.search(sentence.text):
            speaker = arguer[1]
            premises = range(index, next((each for each in conclusions if each > index), index))
        last = report


def supposition_in(text: str) -> str:
    found = SUPPOSED.search(text)
    return found[0] if found else ""


def names_of(holder: str) -> set[str]:
    """The terms that tell a holder from others. "Some philosophers" has none."""
    return set(terms(holder)) - ANYONE


def mentions(text: str, holder: str) -> bool:
    found = {term[:SHARED_LETTERS] for term in terms(text)}
    return any(name[:SHARED_LETTERS] in found for name in names_of(holder))


def are_rivals(holder: str, other: str) -> bool:
    """Two branches of one school, as act and rule utilitarians are."""
    first, second = (names_of(" ".join(BRANCH.findall(each))) for each in (holder, other))
    return bool(first and second and first.isdisjoint(second))


def _is_the_writer(holder: str, frame: str) -> bool:
    if re.search(r"suggest\w* that$", frame) and not ENDS_WITH_A_PERSON.search(holder):
        return True
    if re.search(r"\b(?:rightly|correctly)\b", frame):
        return True
    if frame.startswith("It is") and "conclu" not in frame:
        return False
    return bool(THE_WRITER.search(" ".join(holder.split()[-4:])))


def _points_back(holder: str) -> bool:
    subject = holder.rpartition(", ")[2]
    return len(subject.split()) <= 4 and bool(POINTS_BACK.search(subject))


def _last_names(text: str) -> str:
    return " ".join(re.findall(NAME, text, re.X)[-3:])
