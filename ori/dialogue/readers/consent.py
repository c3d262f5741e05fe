"""Yes or no, in answer to a read-back.

A wrong yes books the wrong thing, so a yes is recognised by what it is made of rather than by
what it lacks: every clause must be agreement, courtesy or a request for information.
"""

import re
from enum import StrEnum

from rapidfuzz.distance import OSA

from ori.language import consent_signs as signs
from ori.language.numbers import is_pronoun, word_at
from ori.language.words import plain, spaced


class Consent(StrEnum):
    YES = "yes"
    NO = "no"


_NOISE_TAG = re.compile(
    r"\[[^\[\]]{0,40}\]|\((?!no\b|not\b)[a-z _]{0,40}\)|\*[a-z _]{0,40}\*|<[^<>]{0,40}>"
)
_NON_WORD = re.compile(
    r"mm+|m+h+m*|h+m+|u+h+m*|u+m+|e+r+m*|a+h+a?|o+h+|e+h+|huh|hu+m|u+gh|ahem|uhhuh|ha(ha)*|achoo"
    r"|cough(s|ing)?"
)
_CLAUSE = re.compile(r"([^.,;!?—]+)([.,;!?—]?)")


def is_backchannel(text: str) -> bool:
    """Whether `text` holds no words: only silence, a cough, a filler or a recogniser's tag."""
    return not any(word.isalnum() for word in _words(text))


def hear_consent(text: str) -> Consent | None:
    words = _words(text)
    said = _simplified(" ".join(words))
    if signs.DOUBT.search(" ".join(words)):
        return Consent.NO if words[0] in ("no", "nope") and word_at(words, 1) != "idea" else None
    if signs.REFUSAL.search(said):
        return None if _is_no_then_yes(said) else Consent.NO
    if signs.CHANGE.search(said):
        return Consent.NO
    has_reservations = signs.RESERVATION.search(said)
    if _names_a_value(said.split()):
        # "Yes, Tuesday" may echo the read-back or correct it; only the dialogue can tell.
        return Consent.NO if has_reservations or signs.AGREEING.isdisjoint(words) else None
    return Consent.YES if not has_reservations and _only_agrees(said) else None


def _simplified(said: str) -> str:
    for sign, meaning in (
        (signs.IDIOMS, "yes"),
        (signs.THANKS_AND_MOVES_ON, "yes ."),
        (signs.BUT_ASKS_ABOUT_THEM, ","),
        (signs.IF_AS_WHETHER, r"\g<asked>whether"),
    ):
        said = sign.sub(meaning, said)
    return said


def _words(text: str) -> list[str]:
    text = _NOISE_TAG.sub(" ", plain(text)).replace("%", " percent")
    words = spaced(re.sub(r"\bn?uh[ -]uh\b", "no", text)).split()
    words = [_respelled(word) for word in words if not _NON_WORD.fullmatch(word)]
    return " ".join(words).lstrip(" .,").split()


def _respelled(word: str) -> str:
    """Mend one slip of the keyboard in a long word of agreement: "prefect", "comfirm"."""
    return next((meant for meant in signs.OFTEN_MISTYPED if OSA.distance(word, meant) == 1), word)


def _is_no_then_yes(said: str) -> bool:
    """As in "no, that's right"."""
    rest = re.sub(r"^(?:no [, ]*)+", "", said)
    return rest != said and _only_agrees(rest)


def _names_a_value(words: list[str]) -> bool:
    return any(
        word[0].isdigit()
        or (
            word in signs.VALUE_WORDS
            and not is_pronoun(words, index)
            and word_at(words, index + 1) != "address"
            and word_at(words, index - 1) not in ("their", "good", "nice", "great")
        )
        for index, word in enumerate(words)
    )


def _only_agrees(said: str) -> bool:
    said = signs.ASIDES.sub("", said)
    if _only_clears_the_throat(said):
        return False
    agreed = asked = False
    for clause, mark in _CLAUSE.findall(said):
        clause = clause.strip()
        request = signs.ASKING.search(clause)
        statement = clause[: request.start() if request else None].split()
        if all(word in signs.AGREEING or word in signs.COURTEOUS for word in statement):
            if request and _is_about_the_booking(clause[request.start() :]):
                return False
            agreeing = not signs.AGREEING.isdisjoint(statement)
            if agreeing and not request and (mark == "?" or signs.INVERTED.match(clause)):
                return False
            agreed = agreed or agreeing
        elif _is_about_something_else(clause, "?" if asked else mark):
            agreed = agreed or statement[0] in ("yes", "yeah", "yep", "yup")
        else:
            return False
        asked = mark in ",;" and (asked or bool(request))
    return agreed


def _only_clears_the_throat(said: str) -> bool:
    if not signs.ASKING.search(said) or signs.OF_THE_BUSINESS.search(said):
        return False
    agreement = signs.AGREEING.intersection(said.split())
    return agreement <= signs.FAINT and not signs.THAT_IS_SO.search(said)


def _is_about_the_booking(request: str) -> bool:
    if signs.ABOUT_THEM.search(request):
        return bool(signs.SCHEDULING.search(request))
    return bool(signs.ABOUT_THE_BOOKING.search(request))


def _is_about_something_else(clause: str, mark: str) -> bool:
    """A question in any wording, or a wish for a fact: "I need their address"."""
    stated, request = signs.STATES_A_FACT.search(clause), signs.ASKING.search(clause)
    corrects = stated and not (request and request.start() < stated.start())
    if corrects or _is_about_the_booking(clause):
        return False
    is_about_them = signs.OF_THE_BUSINESS.search(clause)
    if mark == "?":
        return bool(request or is_about_them)
    return bool(is_about_them and (request or signs.WISH.search(clause)))
