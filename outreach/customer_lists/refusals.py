"""Cells that say, or may say, that a customer is not to be contacted."""

import re
from enum import Enum, auto
from functools import lru_cache

from outreach.campaigns.lists import NO, YES
from outreach.customer_lists.columns import words_of

_DO_NOT = (
    r"(do ?not|dont|never|no|ne pas) ?(contact|text|sms|call|phone|message|disturb)(s|er|ing)?"
    r"|opt(ed)? ?out|unsub(scribed?)?|dnc|dnd|d[ée]sabonn[ée]e?"
)
_SAYS_STOP = re.compile(rf"{_DO_NOT}|stop|stopped|withdrawn|revoked")
_MENTIONS_STOP = re.compile(
    rf"\b({_DO_NOT}|(do not|dont|no) (service|market(ing)?|solicit)|block(ed|list) (number|caller)"
    r"|blacklist(ed)?|suppress(ed)?|deceased|stop (text|call|contact)\w*"
    r"|(not|never) (to )?(be )?(want )?(texted|contacted|called|texts|calls))\b"
)
_HEADS_STOP = re.compile(rf"\b({_DO_NOT}|stop|blocked|blocklist)\b")
_HEADS_EITHER = re.compile(r"\bin (or )?(opt )?out\b")
_SAYS_GO = {"in", "opt in", "opted in", "subscribed"}
_HEADS_CONSENT = re.compile(
    r"\b(consent\w*|opt(ed)? ?in|subscribed?|subscription|permission|marketing|notifications?"
    r"|reminders?|contactable|sms|texts?|texting|(ok|okay|can|may|allow)( to)? (contact|call))\b"
)
_ONLY_MAIL = re.compile(r"^(?!.*\b(sms|text\w*|phone|calls?)\b).*\b(e ?mails?|newsletter)\b")
_NOUGHT = re.compile(r"0[.,]0+")


class Refusal(Enum):
    SURE = auto()
    # The person importing is asked what the column means.
    DOUBTFUL = auto()


@lru_cache(maxsize=4096)
def refusal_in(heading: str, cell: str) -> Refusal | None:
    about, plain = words_of(heading), cell.casefold()
    if _ONLY_MAIL.search(about):
        return None
    # A cell may list several tags.
    if any(_SAYS_STOP.fullmatch(words_of(each)) for each in re.split(r"[,;|]|:::", cell)):
        return Refusal.SURE
    is_no = plain in NO or bool(_NOUGHT.fullmatch(plain))
    if words_of(cell) in _SAYS_GO:
        return None
    if _HEADS_EITHER.search(about):
        return Refusal.SURE if plain == "out" else Refusal.DOUBTFUL
    if _HEADS_STOP.search(about) or _MENTIONS_STOP.search(about):
        is_yes = plain in YES or plain[:1].isdigit()  # Or the date on which they did.
        is_sure = is_yes and _HEADS_STOP.search(about)
        return None if is_no else Refusal.SURE if is_sure else Refusal.DOUBTFUL
    is_declined = (is_no and plain != "unknown") or plain in ("off", "disabled", "declined")
    if (is_declined and _HEADS_CONSENT.search(about)) or _MENTIONS_STOP.search(words_of(cell)):
        return Refusal.DOUBTFUL
    return None
