"""Which words are people's names and which are ordinary English, from lists read at first use."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from ori.language.ordinary_words import folded

_ENGLISH = ("en_US", "en_GB", "en_IE", "en_NZ")
_OTHERS = (
    *("en", "en_IN", "en_KE", "en_NG", "en_PK", "de_DE", "es_ES", "es_MX", "fr_CA", "fr_FR"),
    *("it_IT", "ja_JP", "nl_NL", "pl_PL", "pt_BR", "sw", "tr_TR", "yo_NG", "zh_CN", "zh_TW"),
)
# Counts in the spelling dictionary's corpus, where "sump" has 245, "John" 6,920 and "price" 76,035.
_IN_USE = 150
_FREQUENT = 8000


class _Names(NamedTuple):
    """Each name is worth 2 if it is usual among English speakers, and 1 if only elsewhere."""

    given: dict[str, int]
    family: dict[str, int]


def load() -> None:
    """Reads the lists now, so that no caller waits the third of a second that it takes."""
    _names()
    _word_counts()


def is_given_name(word: str) -> bool:
    return _key(word).split("-")[0] in _names().given


def is_usual_given_name(word: str) -> bool:
    return _names().given.get(_key(word)) == 2


def is_surname(word: str) -> bool:
    return _key(word).split("-")[-1] in _names().family


def is_name(word: str) -> bool:
    return is_given_name(word) or is_surname(word)


def all_names() -> set[str]:
    return {*_names().given, *_names().family}


def is_ordinary(word: str) -> bool:
    """True of "running" and of "price", which is a name too; false of "Sandra" and "Haddad"."""
    return _count(word) > (_FREQUENT if is_name(word) else _IN_USE)


def is_known(word: str) -> bool:
    return is_name(word) or _count(word) > 0


def is_frequent(word: str) -> bool:
    """More frequent than nearly any name of a person or a place."""
    return _count(word) > _FREQUENT


def split_name(letters: str, *, sure: bool = False) -> list[str]:
    """Letters spelled with no pause, as a given name and a surname, or else as one word.

    With `sure`, both parts must be listed names.
    """
    given, family = _names()
    letters = letters.casefold()
    if is_name(letters) or letters in _word_counts():
        return [letters]

    def worth(at: int) -> tuple[int, int]:
        first, last = given.get(letters[:at], 0), family.get(letters[at:], 0)
        if first and (last or given.get(letters[at:]) == 2) and len(letters) > 5:
            return 3 + first + last, at
        # One listed part beside an unknown one could be chance: Markowitz is not Mark Owitz.
        listed, unknown = (at, len(letters) - at) if first else (len(letters) - at, at)
        long_enough = listed >= 4 and unknown >= 4 and len(letters) >= 10
        return (first * 2 or last - 1, listed) if long_enough and not sure else (0, 0)

    cut = max(range(2, min(len(letters), 40) - 1), key=worth, default=0)
    return [letters[:cut], letters[cut:]] if cut and worth(cut)[0] > 0 else [letters]


def _count(word: str) -> int:
    return _word_counts().get(folded(word).strip("."), 0)


def _key(word: str) -> str:
    return folded(word).replace("'", "").strip(".")


@cache
def _names() -> _Names:
    names = _Names({}, {})
    for locale in (*_OTHERS, *_ENGLISH):
        provider = import_module(f"faker.providers.person.{locale}").Provider
        for table, part in ((names.given, "first"), (names.family, "last")):
            listed = getattr(provider, f"{part}_romanized_names", None)
            listed = listed or getattr(provider, f"{part}_names")
            table.update(dict.fromkeys(map(_key, listed), 1 + (locale in _ENGLISH)))
    return names


@cache
def _word_counts() -> dict[str, int]:
    from spellchecker import SpellChecker

    return dict(SpellChecker().word_frequency.dictionary)
