"""The SMS alphabet. One character outside it more than doubles what a text costs."""

import unicodedata

_BASIC = frozenset(
    "\n\r ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
    "!\"#$%&'()*+,-./:;<=>?@_¡£¤¥§¿ÄÅÆÇÉÑÖØÜßàäåæèéìñòöøùüΓΔΘΛΞΠΣΦΨΩ"
)
_ESCAPED = frozenset("\f[\\]^{|}~€")
_PLAINER = str.maketrans(
    dict.fromkeys("‘’‚‛′`´‹›", "'")
    | dict.fromkeys("“”„″«»", '"')
    | dict.fromkeys("‐‑‒–—―−•", "-")
    | dict.fromkeys("\t\u00a0\u2002\u2003\u2007\u2009\u200a\u202f", " ")
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff", "")
    | {"…": "..."}
)


def is_gsm7(text: str) -> bool:
    return set(text) <= _BASIC | _ESCAPED


def cleaned(text: str) -> str:
    """With plain punctuation. No letter changes: François costs more, and stays François."""
    return unicodedata.normalize("NFC", text.translate(_PLAINER))


def segments(text: str) -> int:
    if is_gsm7(text):
        sizes, whole, part = [1 + (char in _ESCAPED) for char in text], 160, 153
    else:
        sizes, whole, part = [1 + (ord(char) > 0xFFFF) for char in text], 70, 67
    if sum(sizes) <= whole:
        return 1
    count, room = 1, part
    for size in sizes:
        if size > room:  # A character of two units is never split between segments.
            count, room = count + 1, part
        room -= size
    return count
