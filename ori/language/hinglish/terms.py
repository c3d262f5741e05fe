"""The amounts that go with a rate: tolls, GST, the advance, and when to ring again."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from fractions import Fraction
from typing import NamedTuple

from ori.language.hinglish.clauses import Term
from ori.language.hinglish.figures import Figure, at, figures
from ori.language.hinglish.rates import Role, mentions
from ori.language.hinglish.words import Word, meanings, normalise
from ori.language.words import phrases, vocabulary

HIGHEST_GST = 28
_CONDITION = phrases(
    "(lekin|agar|(haan|theek|hai) par) \\S+; detention; hamali; commission; cash; shart (hai|ye)"
)
_AFTER_A_SHARE = vocabulary("advance pehle baaki de do karo chahiye , .")
_PARTS = {"tihai": 3, "chauthai": 4}

# What a figure is to the advance, by "words before @ words after", up to the figures beside it.
_UNIT = "(percent |rupaye |paisa |payment |advance |to |bhi |ka |mein |se |par |hee |wala )*"
_NOT_A_SHARE = phrases("@ (ton|km|foot|baje|din|ghanta|minute|hafta|mahina|gaadi|baar|tareekh)")
_A_FLOOR = phrases(f"@ {_UNIT}(kam|neeche|zyada|upar|bina) (\\w+ ){{0,3}}nahi; bina @")
_TURNED_DOWN = phrases(
    rf"""@ {_UNIT}(kaam )?(nahi(?! to)|na (sahi|bhai)|kam (hai|padega)|kya hoga|mushkil)
    @ {_UNIT}(chhodo|chalo)
    @ (\w+ ){{0,4}}tha; @ (mein|se) (\w+ ){{0,3}}nahi
    @ (\S+ ){{0,4}}(nahi (, )?nahi|sorry|rehne do)
    @ bola kya; not @; (piece|doosra|market|waise|pichhla) (\w+ ){{0,2}}@(?! (\w+ ){{0,3}}$)"""
)
_LATER = r"(unloading|baad|pod|khaali|pahunch\w*|utar\w*|rok\w*|wait|udhaar|wahan)"
_A_BALANCE = phrases(
    rf"""@ {_UNIT}(maal |gaadi |on |at |aap |_ )?{_LATER}; @ {_UNIT}baaki( rakh\w*| hai| ,|$)
    baaki (ka |bas )?@; ^(bas |maal )?{_LATER} (par |ka baad |mein )(bas )?@"""
)
_UP_FRONT = phrases(f"@ {_UNIT}(advance|pehle|load|abhi)(?! nahi)")
_THE_REST = phrases(r"baaki ((sab|paisa|payment|ka|bas) )*(advance|pehle|load|abhi)")


class Amount(NamedTuple):
    percent: int | None = None
    rupees: int | None = None


def charge_in(words: Sequence[Word], term: Term, *, asked: bool) -> Amount:
    """How much a charge comes to, from the words about it, if they give one figure."""
    heard = [each for each in mentions(words) if each.role is not Role.REFUSED]
    if any(each.figure.value is None for each in heard):
        return Amount()
    percents, labelled, bare = set(), set(), set()
    for each in heard:
        value, is_percent = each.figure.value or 0, each.after.startswith("percent")
        if value.denominator > 1 or not _is_meant(each.figure, words):
            continue
        if is_percent or (asked and value <= HIGHEST_GST and each.role is not Role.MEASURE):
            percents.add(int(value))
        elif value >= 100 and each.role is Role.CHARGE:
            labelled.add(int(value))
        elif value >= 100 and each.role in (Role.RATE, Role.CHANGE):
            bare.add(int(value))
    if percents:
        is_one = term is Term.GST and len(percents) == 1 and max(percents) <= HIGHEST_GST
        return Amount(percent=max(percents)) if is_one else Amount()
    rupees = labelled or bare
    return Amount(rupees=max(rupees)) if len(rupees) == 1 else Amount()


def advance_in(words: Sequence[Word], *, asked: bool) -> Amount:
    """The advance, from the words about it: not a figure that is turned down, nor the balance."""
    wanted, balances = [], []
    found = [each for each in _shares(words) if _is_meant(each, words)]
    roles = {each.figure.start: each.role for each in mentions(words)}
    for index, figure in enumerate(found):
        start = found[index - 1].end if index else 0
        end = found[index + 1].start if index + 1 < len(found) else len(words)
        before, after = meanings(words[start : figure.start]), meanings(words[figure.end : end])
        # In "das percent baaki nabbe", "baaki" belongs to the nabbe.
        after = after.removesuffix("baaki").strip() if end < len(words) else after
        around = f"{before} @ {after}".strip()
        is_percent = after.startswith("percent") or (figure.value or 1) < 1
        if _NOT_A_SHARE.search(around) or (not is_percent and 1 <= (figure.value or 0) < 5):
            continue
        if not (asked or is_percent or roles.get(figure.start) is Role.ADVANCE):
            continue
        # If the rest is paid first, this is not.
        if (_A_BALANCE.search(around) or _THE_REST.search(after)) and not _UP_FRONT.search(around):
            balances.append(_as_amount(figure.value))
        elif _A_FLOOR.search(around) or not _TURNED_DOWN.search(around):
            wanted.append(_as_amount(figure.value))
    if len(wanted) == 2 and sum(each.percent or 0 for each in wanted) == 100:
        return wanted[0]  # "assi bees"
    held_back = balances[0].percent if len(balances) == 1 and not wanted else None
    if held_back and (held_back == 100 or _THE_REST.search(meanings(words))):
        return Amount(percent=100 - held_back)
    return wanted[0] if len(set(wanted)) == 1 else Amount()


def _shares(words: Sequence[Word]) -> list[Figure]:
    """The figures, with "ek tihai" as a fraction and the two halves of "assi bees" apart."""
    found = [
        Figure(Fraction(1, _PARTS[word.meaning]), index, index + 1, scaled=False)
        for index, word in enumerate(words)
        if word.meaning in _PARTS and at(words, index - 1).value is None
    ]
    for figure in figures(words):
        run = words[figure.start : figure.end]
        if figure.value and (parts := _PARTS.get(at(words, figure.end).meaning)):
            found.append(figure._replace(value=figure.value / parts, end=figure.end + 1))
        elif len(run) == 2 and sum(word.value or 0 for word in run) in (1, 100):
            found.append(figure._replace(value=run[0].value))
        else:
            found.append(figure)
    return sorted(found, key=lambda each: each.start)


def _is_meant(figure: Figure, words: Sequence[Word]) -> bool:
    """ "De do" and "toll ke saath" hold no number, though "saath percent" does."""
    is_doubtful = all(word.may_be_a_number for word in words[figure.start : figure.end])
    before = at(words, figure.start - 1).meaning
    is_sixty = words[figure.start].meaning == "saath" and before not in ("ka", "ek")
    following = at(words, figure.end).meaning
    return not is_doubtful or following == "percent" or (is_sixty and following in _AFTER_A_SHARE)


def _as_amount(value: Fraction | None) -> Amount:
    if value is None:
        return Amount()
    if value <= 100:
        return Amount(percent=round(value * 100 if value < 1 else value))
    return Amount(rupees=int(value))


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
