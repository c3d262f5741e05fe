"""Putting names in place of "he", "it" and "this view". In any doubt the words are kept."""

import re
from collections import deque
from itertools import pairwise

from knowledge.retrieval.postings import terms
from referee.claims.grammar import (
    ADVERBS,
    DETERMINERS,
    POSSESSIVES,
    PRONOUNS,
    is_plural,
    is_verb,
    subject_of,
    tokens,
)
from referee.claims.views import ISM, THIS_VIEW, Antecedents, Mention
from referee.claims.voices import HOLDS, KINDS, NAME, SHOWS

REMEMBERED = 3

AS_A_PERSON = re.compile(
    rf"({NAME})(?:(?: \([^()]*\d[^()]*\))?(?: \w+ly| also)? "
    rf"(?:{HOLDS}|{SHOWS}|den\w+|reject\w+|defend\w+|"
    rf"publish\w+|was born|distinguish\w+|offer\w+|introduc\w+)\b| \((?:c\. )?\d{{3,4}})"
    rf"|[Aa]ccording to ({NAME})"
    rf"|({NAME})[’']s? (?:view|argument|theory|account|claim|objection|reply)"
)
FULL_NAME = re.compile(r"\b(?!The |An? )[A-ZÀ-Þ]\w+ [A-ZÀ-Þ]\w+(?= (?:was|is) (?:an?|the) )")
NOT_A_PERSON = re.compile(
    r"(?:isms?|ists?|ians|ics|ology|ers|eans)$|^(?:Some|Many|Most|Others?|One)$"
)
SOMEBODY = re.compile(
    r"\b(?:an?|the|any|every|each|no|this|that|his|her|my|your|our) (?:\w+ )?"
    r"(?:person|man|woman|child|"
    r"agent|subject|friend|doctor|patient|judge|critic|student|teacher|addict|father|mother|"
    r"sheriff|king|\w+ist|\w+ian|\w{3,}[eo]r)\b|\b(?:some|any|every)(?:one|body)\b|\bGod\b",
    re.I,
)
HE_OR_SHE = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is(?! own)|^Her)\b(?! or )(?<!or she)")
# "It is clear that...", "It takes courage to...": the word stands for nothing before it.
EMPTY_IT = re.compile(
    r"it (?:\w+ )?(?:seems|appears|follows|turns out|matters|depends|takes|makes (?:no )?sense)\b"
    r"|it (?:\w+ ){0,2}(?:is|was|be|been|becomes|remains)\b.*\b"
    r"(?:that|to|whether|how|why|who|if|when)\b",
    re.I,
)
OF_A_THINKER = re.compile(rf"(?: \w+)? (?:{HOLDS}|{SHOWS}|{KINDS})\b")
# In "Bentham was a reformer", the reformer is nobody new.
DESCRIPTION = re.compile(r"\b(?:is|was) an? (?:\w+ )?\w+")
QUOTATION = re.compile(r"“[^“”]*”|\"[^\"]*\"")
# What is left for a chat model to try.
UNRESOLVED = re.compile(
    r"^(?:it|its|they|their|this|that|these|those|such)\b|\b(?:he|she|the (?:former|latter))\b"
    rf"|\b(?:this|these|such an?) (?:{KINDS}|objection|problem|conclusion|assumption)s?\b",
    re.I,
)


class Context:
    """What the last few statements were about."""

    def __init__(self, paper: str) -> None:
        found = ["".join(groups) for groups in AS_A_PERSON.findall(paper)]
        found += FULL_NAME.findall(paper)
        self._common = set(re.findall(r"\b[a-z]+\b", paper))
        self._surnames = {
            surname
            for name in found
            if not NOT_A_PERSON.search(surname := name.split()[-1])
            and surname.lower() not in self._common | PRONOUNS | DETERMINERS
        }
        self._recent: deque[Mention] = deque(maxlen=REMEMBERED)
        self._view = ""

    def remember(self, words: str, speaker: str) -> None:
        self._recent.append(Mention(words, speaker, self._view))
        self._view = ""

    def forget(self) -> None:
        self._recent.clear()

    def recalls(self, words: str) -> bool:
        """Whether some words speak, as of a thing already known, of one just mentioned."""
        known = {term for each in self._recent for term in terms(each.words)}
        return bool(known & set(terms(" ".join(re.findall(r"\b[Tt]he (\w+)", words)))))

    def resolved(self, words: str) -> str:
        return self._with_view(self._with_subject(self._with_person(words)))

    def people_in(self, words: str) -> list[str]:
        names = (re.sub(r"[’']s?(?: .*)?$", "", name) for name in re.findall(NAME, words))
        return [last for name in names if (last := name.split()[-1]) in self._surnames]

    def person(self, *, holds_a_view: bool = True) -> str | None:
        """The one person whom "he" or "she" can mean.

        After "Hume says that an agent is free", it is Hume who argues but the agent who acts.
        """
        for mention in reversed(self._recent):
            words = f"{mention.speaker}: {mention.words}"
            people = set(self.people_in(words))
            leads = self.people_in(f"{mention.speaker}: {subject_of(mention.words)}")
            if SOMEBODY.search(DESCRIPTION.sub("", words)) and not (leads and holds_a_view):
                return None
            if self._has_stranger(QUOTATION.sub("", mention.words)):
                return None
            if people:
                return people.pop() if len(people) == 1 else None
        return None

    def group(self) -> str | None:
        """Those whom "they" can mean, as holders of a view."""
        for mention in list(self._recent)[-1:]:
            for phrase in (mention.speaker, subject_of(mention.words)):
                if tokens(phrase) and is_plural(phrase):
                    return self._mid_sentence(phrase)
        return None

    def holder(self) -> str | None:
        """Whose "this view" is."""
        speakers = (each.speaker for each in reversed(self._recent) if each.speaker)
        return self._antecedents.named("view") or next(speakers, None)

    def _has_stranger(self, words: str) -> bool:
        """Whether some other name, which may be a person's, is there as well."""
        return any(
            not self.people_in(match[0])
            and not re.search(
                r"(?:^|\b(?:the|an?|his|her|in|at|published|wrote) |[“\"])$",
                words[: match.start()],
                re.I,
            )
            and not re.search(r"(?:an|ish|ic|ese|ism|ern|ek|ch|^God)$", match[0])
            for match in re.finditer(NAME, words)
        )

    def _with_person(self, words: str) -> str:
        pronoun = HE_OR_SHE.search(words)
        if not pronoun:
            return words
        before = words[: pronoun.start()]
        has_someone = SOMEBODY.search(before) or re.search(f'[“"]|. {NAME}', before)
        is_local = has_someone or self.people_in(before) or subject_of(words) in before != ""
        holds_a_view = bool(OF_A_THINKER.match(words, pronoun.end()))
        name = None if is_local else self.person(holds_a_view=holds_a_view)
        if not name or name in words:
            return words
        ending = "’s" if pronoun[0].lower() in {"his", "her"} else ""
        return f"{before}{name}{ending}{words[pronoun.end() :]}"

    def _with_subject(self, words: str) -> str:
        """An opening "it" or "they" carries on the last subject, if nothing else could be meant."""
        pronoun = re.match(r"(?:it|its|they|their)(?= )", words, re.I)
        if not pronoun or not self._recent or EMPTY_IT.match(words):
            return words
        last = self._recent[-1]
        subject = subject_of(last.words)
        opening = next(iter(tokens(subject)), "it")
        if opening in PRONOUNS | {"this", "that", "these", "no", "what", "few", "neither", "its"}:
            return words
        wants_plural = pronoun[0].lower().startswith("the")
        predicate = last.words[len(subject) :]
        if is_plural(subject) != wants_plural or _has_rival(predicate, plural=wants_plural):
            return words
        is_person = subject.split()[-1] in self._surnames or SOMEBODY.fullmatch(subject)
        if (is_person and not wants_plural) or (wants_plural and self._is_group(last.speaker)):
            return words
        if pronoun[0].lower() in {"its", "their"}:
            subject += "’" if subject.endswith("s") else "’s"
        return subject + words[pronoun.end() :]

    def _is_group(self, speaker: str) -> bool:
        return bool(speaker) and is_plural(speaker) and not self.people_in(speaker)

    def _with_view(self, words: str) -> str:
        phrase = THIS_VIEW.search(words)
        if not phrase or not self._recent or ISM.search(words[: phrase.start()]):
            return words
        view = self._antecedents.meant_by(phrase[1], self.person())
        if not view or view.lower() in words.lower():
            return words
        self._view = view
        return words[: phrase.start()] + view + words[phrase.end() :]

    @property
    def _antecedents(self) -> Antecedents:
        return Antecedents(list(reversed(self._recent)), self._mid_sentence)

    def _mid_sentence(self, phrase: str) -> str:
        first = next(iter(tokens(phrase)), "")
        is_common = (
            first in self._common | ADVERBS | DETERMINERS | POSSESSIVES | PRONOUNS
            or ISM.fullmatch(first)
        )
        is_proper = re.match(r"I\b|God\b|Kantian|Marxi|Platoni|Buddhi|Stoic|Confucian", phrase)
        return phrase[0].lower() + phrase[1:] if is_common and not is_proper else phrase


def _has_rival(predicate: str, *, plural: bool) -> bool:
    """Whether the rest of a statement brings in something else that a pronoun could pick up."""
    words = tokens(predicate)
    if words[0] in {"is", "are", "was", "were"} and words[1:2] in (["a"], ["an"], ["the"]):
        return False
    if plural:
        pairs = pairwise(words)
        return any(
            len(word) > 3 and is_plural(word) and not is_verb(word, before)
            for before, word in pairs
        )
    return bool({"a", "an"} & set(words) or ISM.search(predicate))
