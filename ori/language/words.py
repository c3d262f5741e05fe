"""Typed or transcribed text as plain words, and tables of phrases to look for in them."""

import re
import unicodedata

_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’ʼ`´′", "'") | dict.fromkeys("“”", '"') | dict.fromkeys("‐‑‒–−", "-")
)
_IRREGULAR = {
    "can't": "can not",
    "cant": "can not",
    "cannot": "can not",
    "won't": "will not",
    "wont": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "aint": "is not",
    "let's": "lets",
    "im": "i am",
    "ive": "i have",
    "youre": "you are",
    "theyre": "they are",
    "thatll": "that will",
    "itll": "it will",
    "thatd": "that would",
    "dunno": "do not know",
    "wanna": "want to",
    "gonna": "going to",
}
_ENDINGS = {"ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would"}
_TAKES_IS = ("it", "that", "there", "here", "what", "where", "how", "who", "when", "he", "she")
_NEGATED = re.compile(
    r"(do|does|did|is|are|was|were|has|have|had|could|would|should|need|must)n'?t"
)
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
_TOKEN = re.compile(r"[^\W_]+|[.,;!?—]")
_GAP = r"(?: [^ .;!?]+){0,4}? "


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


def plain(text: str) -> str:
    """Lower case, with straight quotes, ASCII digits and no invisible characters."""
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).casefold()
    if text.isascii():
        return text
    return "".join(
        str(unicodedata.digit(char)) if char.isdigit() else char
        for char in text
        if unicodedata.category(char) != "Cf"
    )


def uncontracted(text: str) -> str:
    """Plain text with contractions written out, so that every negation is the word "not"."""
    return _WORD.sub(lambda match: _write_out(match[0]), plain(text))


def _write_out(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if negated := _NEGATED.fullmatch(word):
        return f"{negated[1]} not"
    stem, _, ending = word.partition("'")
    if ending in _ENDINGS:
        return f"{stem} {_ENDINGS[ending]}"
    if word.endswith("s") and (subject := word[:-1].rstrip("'")) in _TAKES_IS:
        return f"{subject} is"
    return stem if ending == "s" else stem + ending


def spaced(text: str) -> str:
    """Words and clause marks with one space between them: what `phrases` searches."""
    return " ".join(_TOKEN.findall(uncontracted(text)))


def phrases(table: str) -> re.Pattern[str]:
    """Compile a table of whole-word patterns, separated by semicolons or line breaks.

    " ~ " stands for up to four words of the same sentence, and a line that starts with "|"
    continues the one above. Patterns span a few words at most, so a search is linear.
    """
    table = re.sub(r"\n *\|", "|", table)
    rows = (row.strip().replace(" ~ ", _GAP) for row in re.split(r"[;\n]", table))
    return re.compile(rf"(?<![^ ])(?:{'|'.join(row for row in rows if row)})(?![^ ])")


STREET_TYPES = vocabulary(
    """street st avenue ave road rd drive boulevard blvd lane ln court crescent cres place terrace
    way circle trail parkway highway square gardens grove heights close"""
)
UNIT_WORDS = vocabulary("unit apartment apt suite floor room buzzer extension ext lot flat")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
