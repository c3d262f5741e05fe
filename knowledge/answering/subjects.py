"""What and whom a question is about, by rule."""

import re

from knowledge.retrieval.postings import stem, terms

# Words that shape a question and could be asked of any subject.
GENERIC = frozenset(
    terms(
        """
        against answer argue argument believe best called came claim come cost critic criticise
        criticism define describe detail discuss elaborate else example explain further give go
        happen hold idea important know long main make matter mean more object objection one other
        people please problem reason reply respond response said say take tell theory think
        thought up view work write wrong wrote
        """
    )
)
JOINERS = {"of", "the", "and"}
WORD = re.compile(r"[\w'\u2019-]+|[(),;:]")
CAPITALISED = r"(?:[A-ZÀ-Þ]\. )*[A-ZÀ-Þ][\w-]+"
NAME = re.compile(rf"{CAPITALISED}(?: (?:of |de |van |von )?{CAPITALISED})*")
NOT_A_PERSON = re.compile(r"(?:ism|ology|ists?|ics|ians)$")


def subject_terms(text: str) -> set[str]:
    return set(terms(text)) - GENERIC


def topic(question: str) -> str:
    """The last phrase that names something: "the problem of induction"."""
    runs: list[list[str]] = [[]]
    for word in WORD.findall(question):
        if word.lower() in JOINERS or (terms(word) and not _is_verb(word, runs[-1])):
            runs[-1].append(word)
        else:
            runs.append([])
    for run in reversed(runs):
        while run and run[-1].lower() in JOINERS:
            run.pop()
        while run and run[0].lower() in {"of", "and"}:
            run.pop(0)
        if subject_terms(" ".join(run)):
            return " ".join(run)
    return ""


def names(text: str) -> list[str]:
    """Capitalised phrases, apart from single words that only open a sentence."""
    found = []
    for match in NAME.finditer(text):
        words = match[0].split()
        opens = text[: match.start()].rstrip()[-1:] in {"", ".", "?", "!", "]"}
        if opens and (len(words) == 1 or subject_terms(words[0]) == set()):
            words.pop(0)
        if words:
            found.append(" ".join(words))
    return found


def people(text: str) -> list[str]:
    return [name for name in names(text) if not NOT_A_PERSON.search(name)]


def _is_verb(word: str, before: list[str]) -> bool:
    """A guess: a generic word or a past tense, where no article or adjective makes it a noun."""
    if before and before[-1].lower() in JOINERS:
        return False
    is_past = word.islower() and word.endswith("ed") and not word.endswith("eed")
    return is_past or stem(word.lower()) in GENERIC - set(terms("argument problem theory"))
