"""As much English grammar as word lists can give. Where they cannot tell, they say no."""

import re
from itertools import pairwise

from knowledge.retrieval.postings import stem


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


AUXILIARIES = _words(
    """
    am is are was were has have had do does did can cannot could may might must shall should will
    would ought isn't aren't wasn't weren't hasn't haven't doesn't don't didn't can't couldn't
    won't wouldn't shouldn't
    """
)
VERBS = _words(
    """
    accept agree allow appear apply argue arise ask assume become begin believe belong bring choose
    come concern conflict consist contain contradict define deny depend derive describe deserve
    destroy determine differ disagree entail establish exist explain express fail feel find follow
    get give go happen help hold ignore imply include involve justify know lack lead leave lie live
    lose make mean occur offer owe permit presuppose prevent produce prove provide reject rely
    remain require respect rest satisfy say see seem show suffer suggest take teach tell tend think
    threaten treat undermine understand want
    became began brought came chose felt found gave held knew led made meant said saw taught thought
    told took went wrote
    """
)
# Nouns as often as verbs, so they count only after a pronoun or a plural.
ALSO_NOUNS = _words("act aim cause change count demand desire harm matter need play value work")
DETERMINERS = _words("a an the this that these those every each any no some all many most")
POSSESSIVES = _words("my our your his her its their one's")
PRONOUNS = _words("i we you he she it they there one nobody nothing everyone everything someone")
PREPOSITIONS = _words(
    "of in on at by for from with without to as about between among under over through against"
)
SUBORDINATORS = _words("if unless when whenever while although though whether because since once")
JOINERS = _words("and or nor but which who whom whose where such including especially even not")
NOT_BEFORE_A_VERB = (DETERMINERS - {"this", "that", "these", "all"}) | POSSESSIVES | PREPOSITIONS
ADVERBS = _words(
    "also almost still never always often seldom therefore thus then alone only simply"
)
LONGEST_SUBJECT = 7

WORD = re.compile(r"[\w'’-]+")


def tokens(text: str) -> list[str]:
    return [word.lower().replace("’", "'") for word in WORD.findall(text)]


def is_verb(word: str, before: str = "") -> bool:
    """Whether a word is surely a finite verb, given the one before it."""
    if before in NOT_BEFORE_A_VERB or (word == "will" and before == "free"):
        return False
    if word in AUXILIARIES or word in VERBS:
        return True
    if word.endswith(("s", "ed")) and not word.endswith(("ss", "us", "is", "'s")):
        bases = {word[:-1], word[:-2], f"{word[:-3]}y"}
        return bool(bases & VERBS) or before in PRONOUNS or before.endswith("ism")
    return word in ALSO_NOUNS and (before in PRONOUNS or before.endswith("s"))


def is_predicate(text: str) -> bool:
    """Whether some words open with their verb: "almost never works"."""
    words = (word for word in tokens(text) if word not in ADVERBS and not word.endswith("ly"))
    return is_verb(next(words, ""))


def is_clause(text: str) -> bool:
    """Whether some words seem to have a subject and a verb of their own."""
    words = tokens(text)
    if len(words) < 2 or words[0] in JOINERS - {"not", "even"} or is_predicate(text):
        return False
    return any(
        is_verb(word, before)
        or (before in {"i", "we", "you", "they"} and word not in PREPOSITIONS | JOINERS)
        or (_is_inflected(word, before) and after in DETERMINERS | POSSESSIVES | {"us"})
        or word.endswith(("'re", "it's", "there's"))
        for before, word, after in zip(words, words[1:], [*words[2:], ""], strict=False)
    )


def _is_inflected(word: str, before: str) -> bool:
    return word.endswith(("s", "ed")) and bool(stem(word)) and before not in NOT_BEFORE_A_VERB


def subject_of(clause: str) -> str:
    """The short noun phrase that opens a clause, or "" if it opens some other way."""
    found, words = list(WORD.finditer(clause)), tokens(clause)
    for at in range(1, min(len(words), LONGEST_SUBJECT + 1)):
        if is_verb(words[at], words[at - 1]):
            while at > 1 and words[at - 1] in ADVERBS:
                at -= 1
            subject = clause[: found[at - 1].end()]
            is_simple = not set(words[1:at]) & (PRONOUNS | {"that", "which", "who", "what"})
            # An article after anything but a preposition shows that an unlisted verb has gone by.
            is_simple &= all(
                before in PREPOSITIONS | {"and"} or before.endswith("ing")
                for before, word in pairwise(words[:at])
                if word in DETERMINERS | POSSESSIVES
            )
            opens_well = words[0] not in PREPOSITIONS | SUBORDINATORS | JOINERS
            return subject if is_simple and opens_well and not re.search('[,:(“"]', subject) else ""
    return ""


def is_plural(phrase: str) -> bool:
    head = tokens(re.split(r" (?:of|in|for|about|to) ", phrase)[0])
    return "and" in head or bool(
        re.search(r"(?<!s|u|i)(?<!ic)s$|^(?:people|children|men|women)$", head[-1])
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
