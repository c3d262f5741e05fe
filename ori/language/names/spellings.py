"""Letters and hints that settle how a name is written: "S-E-A-N", "Smyth with a Y"."""

import re

from rapidfuzz import fuzz

from ori.language.lexicon import is_given_name, is_name, is_ordinary, split_name
from ori.language.ordinary_words import capitalised, is_everyday

_LONGEST = 40

_AS_IN = re.compile(r"\b([a-z])\s+(?:as\s+in|for|like)\s+\1\w+", re.I)
_DOUBLE = re.compile(r"\bdouble[\s-]+([a-z])\b", re.I)
_LETTERS = re.compile(
    r"(?<![\w'])[a-z](?:[\s,.-]{1,4}[a-z](?![\w'])){2,}|\b[a-z]-[a-z]\b(?!-)", re.I
)
_INITIALS = re.compile(r"(?:[A-Z]\. ?){2,4} ?[A-Z][a-z]")
_HINT = re.compile(
    r"(?:,\s*)?\b(?:that's\s+|spel(?:led|t)\s+)?(?:(?P<without>no|without(?:\s+(?:an?|the))?)"
    r"|with\s+(?:an?|(?P<two>two|2|a\s+double))|with\s+(?P<one>one|1))\s+"
    r"(?P<letters>p[ -]?h|[a-z](?!'[a-rt-z]))(?(two)'?s?)\b"
    r"(?P<last>\s+(?:at|on)\s+the\s+end)?(?=\s*(?:$|[,.;!\0])|\s+(?:and|not|no)\b|(?(without)(?!)|\s))",
    re.I,
)
# What a recogniser writes in place of the letter that the caller points out.
_MISTAKEN = {"y": "ie i", "i": "y", "k": "c", "c": "k", "z": "s", "s": "z", "ph": "v f", "f": "ph"}
_MISTAKEN |= {"v": "ph", "j": "g", "g": "j"}


def spellings_in(text: str) -> tuple[list[str], str]:
    """Words spelled letter by letter, and the text without them."""
    text = _DOUBLE.sub(r"\1-\1", _AS_IN.sub(r"\1", text))
    words: list[str] = []

    def take(match: re.Match[str]) -> str:
        run = match[0]
        if _INITIALS.match(text, match.start()) and not is_given_name(re.sub(r"\W", "", run)):
            return run
        # "D-A-N-A L-E-E" and "D A N A, L E E" are two words; "D, A, N, A" is one.
        pieces = re.split(r"[\s,.]+" if re.search(r"\w-\w", run) else r"[,.]\s*", run)
        letters = [re.sub(r"\W", "", piece) for piece in pieces]
        words.extend(letters if all(len(each) > 1 for each in letters) else ["".join(letters)])
        return "\0"

    rest = _LETTERS.sub(take, text)
    # A spelling may interrupt the name: "Siobhan, S-I-O-B-H-A-N, Murphy".
    rest = re.sub(
        r"[,.]?\s?(?:(?:that's|spelled|spelt)\s)?\0[,.]?\s?(?=([^\W\d_]{2,}))",
        lambda gap: " " if _may_be_a_surname(gap[1]) else gap[0],
        rest,
    )
    return [word for word in words if len(word) <= _LONGEST][-4:], rest.replace("\0", ",")


def run_together(text: str) -> str:
    """The letters of a spelling that a recogniser broke into scraps ("Dia n a SC o TT"), or ""."""
    scraps = re.findall(r"[^\W\d_]+", text)
    letters = "".join(scraps)
    if len(scraps) < 3 or len(letters) > _LONGEST or re.search(r"[,'@]|\w-\w|\w\. ?\w", text):
        return ""
    singles = [scrap for scrap in scraps if len(scrap) == 1 and scrap.lower() not in "ai"]
    words = [scrap for scrap in scraps if len(scrap) > 1 and (is_name(scrap) or is_ordinary(scrap))]
    if all(len(scrap) == 1 for scrap in scraps[:-1]) and len(scraps) == 3 and len(scraps[-1]) > 3:
        return ""  # "A L Smith" has initials.
    is_odd = singles or any(len(scrap) > 1 and scrap not in words for scrap in scraps)
    is_initial = len(scraps) == 3 and len(scraps[1]) == 1 and len(words) == 2
    if is_odd and not is_initial and len(split_name(letters, sure=True)) == 2:
        return letters
    is_talk = any(len(word) > 3 or (len(word) == 3 and is_everyday(word)) for word in words)
    is_scraps = len(singles) >= 3 and max(map(len, scraps)) <= 4 and not is_talk
    return letters if is_scraps and not _spells_itself(scraps) else ""


def with_hints_applied(text: str) -> str:
    """Makes "Smyth" of "Smith with a Y", and "Jon" of "John, no H"."""
    for _ in range(4):
        hint = _HINT.search(text)
        word = hint and re.search(r"[^\W\d_][\w'-]*(?=[ ,]*$)", text[: hint.start()][-_LONGEST:])
        if not (hint and word):
            break
        start = max(hint.start() - _LONGEST, 0) + word.start()
        is_a_name = len(word[0]) > 1 and not is_everyday(word[0])
        hinted = _hinted(word[0], hint) if is_a_name else word[0]
        after = text[hint.end() :]
        goes_on = re.match(r", ?([^\W\d_]{2,})", after)
        after = after[1:] if goes_on and _may_be_a_surname(goes_on[1]) else after
        text = f"{text[:start]}{hinted}{after}"
    return text


def respelled(name: str, letters: str, *, may_add: bool) -> str:
    words, spelled = name.split(), capitalised([letters.lower()])
    if not words:
        return capitalised(split_name(letters)) if may_add else ""
    if len(words) > 1 and fuzz.ratio("".join(words).casefold(), letters.casefold()) >= 85:
        return _split_like(words, letters)
    for at, word in enumerate(words):
        # "M-A-C" tells Macdonald from McDonald, and is not the whole of either.
        if letters.lower() == "mac" and word.lower().startswith("mc"):
            return " ".join([*words[:at], f"Mac{word[2:]}", *words[at + 1 :]])
        if word.lower().startswith(letters.lower()) and len(word) > len(letters) + 2:
            return name
    index, is_close = closest(name, letters)
    whole = split_name(letters) if may_add and len(letters) > len(name) + 2 else []
    if len(words) == 1 and len(whole) == 2 and any(closest(part, name)[1] for part in whole):
        return capitalised(whole)
    if is_close:
        # Letters say nothing of capitals or apostrophes: O-B-R-I-E-N confirms O'Brien.
        if re.sub(r"\W", "", words[index]).casefold() != letters.casefold():
            words[index] = spelled
    elif may_add and len(words) < 2:
        words.append(spelled)
    elif may_add:
        words[index] = spelled
    return " ".join(words)


def closest(name: str, word: str) -> tuple[int, bool]:
    """Which word of `name` is most like `word`, and whether it is like enough to be the same."""
    scores = [fuzz.ratio(each.casefold(), word.casefold()) for each in name.split()]
    best = max(scores, default=0.0)
    return (scores.index(best) if scores else 0), best >= 55


def _may_be_a_surname(word: str) -> bool:
    return not is_everyday(word) and (word.istitle() or is_name(word) or not is_ordinary(word))


def _spells_itself(scraps: list[str]) -> bool:
    """Whether this is a short word and then its spelling, as in "Jon J O N"."""
    word, letters = scraps[0], scraps[1 : len(scraps[0]) + 1]
    return len(word) > 1 and fuzz.ratio(word.lower(), "".join(letters).lower()) >= 65


def _hinted(word: str, hint: re.Match[str]) -> str:
    letters, lower = re.sub(r"\W", "", hint["letters"]).lower(), word.lower()
    if hint["without"]:
        before, found, after = lower.rpartition(letters)
        changed = before + after if found and before else lower
    elif hint["one"]:
        changed = lower.replace(letters * 2, letters)
    elif hint["two"]:
        before, found, after = lower.rpartition(letters)
        changed = before + found * 2 + after if letters * 2 not in lower else lower
    elif hint["last"]:
        changed = lower.removesuffix(letters) + letters
    elif letters in lower:
        changed = lower
    else:
        swaps = [lower.replace(wrong, letters, 1) for wrong in _MISTAKEN.get(letters, "").split()]
        added = [lower[:at] + letters + lower[at:] for at in range(len(lower), 0, -1)]
        likely = [each for each in swaps if each != lower] + [*filter(is_name, added)]
        changed = next(iter(likely), lower + letters if letters in "eh" else lower)
    return word if changed == lower else changed.capitalize() if word[0].isupper() else changed


def _split_like(words: list[str], letters: str) -> str:
    """A whole name spelled without a pause, cut where it best matches the name as it was said."""
    first, last = words[0].casefold(), "".join(words[1:]).casefold()
    letters = letters.casefold()
    cut = max(
        range(1, len(letters)),
        key=lambda at: fuzz.ratio(letters[:at], first) + fuzz.ratio(letters[at:], last),
    )
    surname = words[1:] if letters[cut:] == last else [letters[cut:].capitalize()]
    return " ".join([letters[:cut].capitalize(), *surname])
