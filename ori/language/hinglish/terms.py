"""What a transporter says besides the rate: tolls, GST, the advance and when to ring again."""

from datetime import datetime, time, timedelta
from fractions import Fraction
from typing import NamedTuple

from ori.language.hinglish.figures import at, figures
from ori.language.hinglish.rates import Role, mentions
from ori.language.hinglish.words import meanings, normalise
from ori.language.words import phrases

_BOTH = "((aur |, )?(toll|gst|tax) )*"
_GAP = f"{_BOTH}((ka|to|bhi|sab|aapka|hai|ye|are|#|percent|rupaye) )*"
_NOT = "( se)?( kuch)? nahi(?! to)"
_EXTRA = (
    f"{{0}} {_GAP}(alag(?!{_NOT})|bina|chhod\\w*|aap|aapka|party|shaamil nahi|not shaamil"
    "|nahi shaamil|upar)"
    f"; (plus|bina|alag) (# )*(percent |rupaye )?{_BOTH}{{0}}(?! {_GAP}(shaamil|saath|mila))"
)
_INCLUDED = (
    f"{{0}} {_GAP}(shaamil|saath|mila\\w*|mera|ye mein|alag{_NOT}); (shaamil|saath) {_BOTH}{{0}}"
)
_CHARGES = {
    charge: (phrases(_EXTRA.format(charge)), phrases(_INCLUDED.format(charge)))
    for charge in ("toll", "gst")
}
_ALL_IN = phrases("sab (kuch )?(shaamil|milake|mila ka)(?! nahi)")
_NO_ADVANCE = phrases("advance (\\w+ )?nahi(?! (to|diya|mila)); (no|bina) advance(?! ~ nahi| nahi)")
_FULL_ADVANCE = phrases("sab (paisa |payment )?advance; advance sab")
_CONDITION = phrases(
    "(lekin|agar) \\S+; detention; hamali; commission; cash; shart (hai|ye); bina advance"
)


class Advance(NamedTuple):
    percent: int | None = None
    rupees: int | None = None


def is_included(text: str, charge: str) -> bool | None:
    """Whether the rate covers `charge` ("toll" or "gst"), if they say."""
    said = meanings(normalise(text))
    extra, included = _CHARGES[charge]
    if extra.search(said):
        return False
    return True if included.search(said) or _ALL_IN.search(said) else None


def hear_advance(text: str, *, asked: bool) -> Advance | None:
    words = normalise(text)
    said = meanings(words)
    if _NO_ADVANCE.search(said):
        return Advance(percent=0)
    if _FULL_ADVANCE.search(said) or (asked and said.startswith("sab")):
        return Advance(percent=100)
    for each in mentions(words):
        value, near = each.figure.value, f"{each.before} {each.after}".split()
        if value is None or not (asked or "advance" in near):
            continue
        if value == Fraction(1, 2):
            return Advance(percent=50)
        if each.after.startswith("percent") and value <= 100:
            if "gst" not in (*each.before.split()[-1:], *each.after.split()[1:2]):
                return Advance(percent=int(value))
        elif value > 100 and (each.role is Role.ADVANCE or (asked and each.role is Role.RATE)):
            return Advance(rupees=int(value))
    return None


def states_a_condition(text: str) -> bool:
    words = normalise(text)
    charges = any(each.role is Role.CHARGE and each.figure.scaled for each in mentions(words))
    return charges or bool(_CONDITION.search(meanings(words)))


_WEEKDAYS = ("somvar", "mangalvar", "budhvar", "guruvar", "shukravar", "shanivar", "ravivar")
_DAYS_AHEAD = {"parso": 2, "kal": 1}
_USUAL_HOUR = {"subah": 10, "dopahar": 14, "shaam": 17, "raat": 20}
_MINUTES = {"minute": 1, "ghanta": 60, "din": 24 * 60, "hafta": 7 * 24 * 60}
_FARTHEST = timedelta(days=31)


def hear_callback(text: str, now: datetime) -> datetime | None:
    """The moment they ask to be rung, which is always after `now`."""
    words = normalise(text)
    said = meanings(words).split()
    hours = None
    for figure in figures(words):
        unit = at(words, figure.end).meaning
        if figure.value and unit in _MINUTES:
            minutes = figure.value * _MINUTES[unit]
            is_near = minutes <= _FARTHEST / timedelta(minutes=1)
            return now + timedelta(minutes=float(minutes)) if is_near else None
        is_hour = unit in ("baje", "am", "pm") or at(words, figure.start - 1).meaning == "at"
        if figure.value and figure.value < 24 and is_hour:
            hours = figure.value
    for word in words:
        hour, colon, minute = word.written.partition(":")
        if colon and int(hour) < 24 and int(minute) < 60:
            hours = int(hour) + Fraction(int(minute), 60)
    if "thoda der" in " ".join(said):
        return now + timedelta(minutes=30)
    return _on_the_clock(said, hours, now)


def _on_the_clock(said: list[str], hours: Fraction | None, now: datetime) -> datetime | None:
    part = next((word for word in reversed(said) if word in _USUAL_HOUR), None)
    ahead = _DAYS_AHEAD | {
        day: (index - now.weekday() - 1) % 7 + 1 for index, day in enumerate(_WEEKDAYS)
    }
    days = next((ahead[word] for word in reversed(said) if word in ahead), 0)
    if hours is None and not part and not days:
        return None
    if hours is None:
        hours = Fraction(_USUAL_HOUR[part or "subah"])
    elif hours < 12 and part != "subah" and "am" not in said:
        is_later = part in ("shaam", "raat") or "pm" in said or hours < 8
        hours += 12 * is_later
    midnight = datetime.combine(now.date(), time(), now.tzinfo)
    moment = midnight + timedelta(days=days, hours=float(hours))
    return moment if moment > now else moment + timedelta(days=1)
