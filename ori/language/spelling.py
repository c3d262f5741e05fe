"""A word given letter by letter, as a recogniser writes it down and as a voice must say it."""

import re

from rapidfuzz import fuzz

from ori.language import lexicon
from ori.language.words import vocabulary

LONGEST = 30

_LETTER_NAMES = {
    name: names[0].upper()
    for names in map(
        str.split,
        """a ay eh, b be bee, c see sea cee, d dee, e ee, f ef eff, g gee, h aitch, i eye aye,
        j jay, k kay, l el ell elle, m em, n en and, o oh, p pee pea, q cue queue, r are ar,
        s es ess, t tea tee, u you, v vee, w, x ex, y why, z zed zee""".split(","),  # noqa: SIM905
    )
    for name in names
}
_RADIO_ALPHABET = vocabulary(
    """alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november
    oscar papa quebec romeo sierra tango uniform victor whiskey whisky x-ray yankee zulu"""
)
# The word settles the letter, however the letter itself was heard.
_WITH_A_WORD = re.compile(
    r"\b(?P<double>double\W+)?(?:[\w']+\W+)??(?:as\s+in|as\s+an|is\s+for|for|four|4|like)[\s,-]+"
    r"(?P<word>[a-z][\w'-]+)",
    re.I,
)
_LEAD_IN = re.compile(r"^\W*(?:(?:oh|and|no|yes|sure|ok|okay),\s+)*", re.I)
_SWAP = re.compile(r"\b([a-z])\b[\s,.]*(?:not|instead\s+of)\s+(?:an?\s+)?([a-z])\b", re.I)


def hear_letters(text: str) -> str:
    """The letters spelled out in `text`, in capitals, or "" if there are not two of them."""
    text = _LEAD_IN.sub("", _with_words_as_letters(text))
    text = re.sub(r"(?i)\bdouble[\s-]+(?:you|u)\b", "W", text)
    text = re.sub(r"(?i)(?<=it's )okay\b", "O K", text)
    text = re.sub(r"\b(?:[Ii]t(?:'s)? )?said(?=\W+[A-Z]\b)", "zed", text)
    words = re.findall(r"[a-z]+(?:'[a-z]+)?|0", text, re.I)
    letters, strays, doubled = "", 0, False
    for word in words:
        heard = _as_letters(word)
        letters += heard[:doubled] + heard
        doubled = word.lower() == "double"
        strays += not (heard or doubled)
    # "Are you a robot?" names three letters, and spells nothing.
    written = sum(len(word) for word in words if word.isupper() or len(word) == 1)
    in_a_run = re.search(r"(?i:\b[a-z][\s,.-]+[a-z]\b(?!'))|[A-Z]{2}", text)
    by_name_alone = not strays and (len(letters) > 2 or not written)
    is_spelling = len(letters) > 1 and (in_a_run or by_name_alone) and len(letters) >= strays
    return letters if is_spelling and len(letters) <= LONGEST else ""


def hear_letter_words(text: str) -> str:
    """The same when each letter comes with a word, though "R for Robert" be "Arthur Robert"."""
    joined = re.sub(r"(?i)\b(?:as [ia]n|is for|four|4|like|or)\b", "for", _LEAD_IN.sub("", text))
    joined = re.sub(r"(?i)\bx ray", "x-ray", joined)
    pairs = re.findall(r"\b[A-Z][a-z]+ [A-Z][a-z]+(?:[,.]|$)", text)
    if not re.search(r"(?i)\bfor\b", joined) and len(pairs) < 2:
        return hear_letters(text)
    words = re.findall(r"[a-z][\w'-]*|[,.;!?]", re.sub(r"(?i)^it's ", "", joined), re.I)
    letters, named = "", ""
    for at, word in enumerate(words):
        following, then = [*words[at + 1 :], ".", "."][:2]
        if word.lower() == "double" and following.lower() not in ("you", "u"):
            named = "double"
        elif len(word) == 1 or word.lower() in ("for", "of", "the", "double"):
            named = word.upper() if word.isalpha() and len(word) == 1 and not named else named
        elif words[at - 1] == "for" or _ends_a_pair(following, then):
            # "C for Charlie" may be run together as "C. Fachali".
            is_garbled = len(named) == 1 and word[0] in "Ff" and not lexicon.is_known(word)
            letters += named if is_garbled else word[0].upper() * (1 + (named == "double"))
            named = ""
    return letters if 1 < len(letters) <= LONGEST else ""


def _ends_a_pair(following: str, then: str) -> bool:
    """Whether these come after the word that stands for a letter, and not after the letter."""
    if following.lower() == "for" or (following in ",." and then.lower() == "for"):
        return False
    return len(following) == 1 or following.lower() in ("of", "double") or then.lower() == "for"


def with_one_letter_changed(text: str, letters: str) -> str:
    """`letters` after "it's P, not T", or "" if `text` says no such thing."""
    swap = _SWAP.search(_with_words_as_letters(text))
    if swap is None or letters.count(swap[2].upper()) != 1:
        return ""
    return letters.replace(swap[2].upper(), swap[1].upper())


def without_letter_words(text: str) -> str:
    """The text less each "F for fire", which is a letter and no news of a fire."""
    return re.sub(r"(?i)\b([a-z])\W+(?:as in|for|like)\s+\1\w+", r"\1", text)


def letters_of(word: str) -> str:
    return "".join(filter(str.isalpha, word)).upper()


def say_letters(word: str) -> str:
    """With commas: a voice gabbles "D-A-N-A", and says its A's as "uh"."""
    return ", ".join(letters_of(word))


def written_like(letters: str, heard: str) -> str:
    """Spelled letters as a name, with the breaks of the words that they put right."""
    if letters == letters_of(heard):
        return heard
    if broken := re.fullmatch(r"(\w+)([ '-])(.+)", heard):
        head, gap, tail = letters_of(broken[1]), broken[2], letters_of(broken[3])
        # A break is kept only beside a word that was right, as "Witt Field" is no two words.
        is_a_word = gap == "'" or (gap == "-" and (head in ("AL", "EL") or len(head) > 2))
        if is_a_word and letters.startswith(head) and fuzz.ratio(letters[len(head) :], tail) >= 60:
            return f"{broken[1]}{gap}{letters[len(head) :].capitalize()}"
    return re.sub(r"^Mc(\w)", lambda rest: f"Mc{rest[1].upper()}", letters.capitalize())


def _with_words_as_letters(text: str) -> str:
    def initial(match: re.Match[str]) -> str:
        return f" {match['word'][0].upper()}," * (2 if match["double"] else 1)

    pieces = re.split(r"(?<=[,.;])\s+(?!(?:as|for|like)\b)", text)
    return " ".join(_WITH_A_WORD.sub(initial, piece) for piece in pieces)


def _as_letters(word: str) -> str:
    if word == "0":
        return "O"
    if word.lower() in _LETTER_NAMES and not (word.isupper() and len(word) > 1):
        return _LETTER_NAMES[word.lower()]
    if word.lower() in _RADIO_ALPHABET:
        return word[0].upper()
    return word if word.isupper() and word.isalpha() else ""
