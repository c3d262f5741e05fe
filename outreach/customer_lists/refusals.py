"""Cells that say, or may say, that someone is not to be contacted. Every importer reads them so."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from ori.files.spreadsheets import Row
from outreach.customer_lists.columns import words_of

YES = {"yes", "y", "true", "1", "1.0", "x", "oui", "vrai", "✓", "✔", "checked"}
NO = {"", "no", "n", "false", "0", "0.0", "non", "faux", "none", "unknown", "unchecked"}

_REACH = r"(contact|text|txt|sms|call|phone|ring|messag|disturb|solicit|market|appel|texto)"
_DO_NOT = (
    rf"(do ?not|dont|never|no(?! phone)|ne pas|ne plus) ?{_REACH}(e|es|s|er|ing)?"
    r"|opt(ed)? ?out|unsub(scribed?)?|dnc|dncl|dnd|dnt|d[ée]s(abonn|inscrit)[ée]?e?"
)
_SAYS_STOP = re.compile(
    rf"((sms|text|has) )?({_DO_NOT})( (of )?(sms|texts?|list|all))?"
    r"|stop|stopped|stopall|arr[êe]t|(consent )?(withdrawn|revoked)"
)
_MENTIONS_STOP = re.compile(
    rf"\b({_DO_NOT}|(do not|dont|no) service|block(ed)? (number|caller)|(black|block|deny) ?list\w*"
    r"|suppress\w*|deceased|passed away|litigat\w+|not interested|wrong number|cease and desist"
    r"|(replied|said|sent|texted) stop|(e ?mail|mail|post) only|leave \w+ alone"
    r"|(remov|tak|took)\w* (\w+ ){0,2}(from|off) (\w+ ){0,2}list|(be|wants|requested) remov\w+"
    r"|(withdr[ae]w|revok|refus|declin)\w* (\w+ )?(consent|permission)|no (consent|permission)"
    r"|(not|never|dont|doesnt|stop|no (more|further|longer)) (?!hesitate)"
    rf"(\w+ ){{0,4}}{_REACH}\w*)\b"
)
_HEADS_STOP = re.compile(rf"\b({_DO_NOT}|stop|blocked|blocklist)\b")
_HEADS_MAYBE = re.compile(r"\b(exclu(de|ded|sion)|removed?|banned|stopped|withdrawn|revoked)\b")
_HEADS_EITHER = re.compile(r"\bin (or )?(opt )?out\b|\bnot (opted out|unsubscribed|on dnc)\b")
_SAYS_GO = {"in", "opt in", "opted in", "subscribed"}
_HEADS_CONSENT = re.compile(
    r"\b(consent\w*|opt(ed)? ?in|subscribe[dr]?|subscription|permission|marketing|notifications?"
    r"|reminders?|contactable|textable|sms|texts?|texting|whats ?app|casl|tcpa|abonn\w+"
    r"|(ok|okay|can|may|allow|agreed)( to)? (contact|calls?)|contact (ok|allowed|preference))\b"
)
_HEADS_A_COUNT = re.compile(r"\b(count|total|number of|opened|clicked|replied|delivered|sent)\b")
_DECLINES = re.compile(
    r"(no|non|not|never|nope|off|out|disabled|declined|denied|refused|rejected|expired|nein|nahi)\b"
)
_HEADS_STANDING = re.compile(r"\b(status|statut|stage|disposition|outcome|tags?|labels?|lists?)\b")
# What other programs call someone whom they will no longer write to.
_OUT_OF_USE = re.compile(
    r"cleaned|bounced|blocked|banned|removed|excluded|complain\w+|spam|abuse|inactive|archived"
    r"|deleted|cancell?ed|declined|refused|(non|not|never) (subscribed|marketing( contact)?)"
)
_ONLY_MAIL = re.compile(r"^(?!.*\b(sms|text\w*|phone|calls?)\b).*\b(e ?mails?|newsletter)\b")
_NOUGHT = re.compile(r"0[.,]0+(e\+0+)?")


class Refusal(Enum):
    SURE = auto()
    # The person importing is asked what the column means.
    DOUBTFUL = auto()


# For each doubtful column that has been asked about, whether it does mean "do not contact".
Answers = Mapping[str, bool]


@dataclass
class Marks:
    """One row's cells, by heading, that say not to contact them, and those that may."""

    line: int
    name: str = ""
    refusals: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)

    def read(self, row: Row, header: list[str], *, for_marketing: bool = False) -> None:
        for place, cell in row.whole.items():
            heading = header[place] or f"Column {place + 1}"
            if refusal := refusal_in(heading, cell, for_marketing):
                (self.refusals if refusal is Refusal.SURE else self.doubts)[heading] = cell[:100]

    def obeyed(self, answers: Answers) -> dict[str, str]:
        return self.refusals | {x: cell for x, cell in self.doubts.items() if answer(answers, x)}


def answer(answers: Answers, heading: str) -> bool | None:
    """Headings are typed in any case."""
    return next((said for x, said in answers.items() if x.casefold() == heading.casefold()), None)


def questions_about(rows: Iterable[Marks]) -> dict[str, list[Marks]]:
    """Each column that may mean "do not contact", with the rows that it would apply to."""
    asked: dict[str, list[Marks]] = {}
    for row in rows:
        for heading in () if row.refusals else row.doubts:
            asked.setdefault(heading, []).append(row)
    return asked


def unheeded(columns: Iterable[str], rows: Iterable[Marks]) -> list[str]:
    heeded = {heading for each in rows for heading in (*each.refusals, *each.doubts)}
    return [each for each in columns if each and each not in heeded]


def is_no(cell: str) -> bool:
    return cell.casefold() in NO or bool(_NOUGHT.fullmatch(cell.casefold()))


@lru_cache(maxsize=4096)
def refusal_in(heading: str, cell: str, for_marketing: bool = False) -> Refusal | None:
    """Leaving a mailing list says nothing of texts about a booking, but may of a campaign."""
    about = words_of(heading)
    refusal = _refusal(about, cell)
    if refusal and _ONLY_MAIL.search(about):
        goes_beyond_mail = re.search(rf"\b({_REACH}|dnc)", words_of(cell).replace("market", ""))
        return Refusal.DOUBTFUL if (for_marketing or goes_beyond_mail) and "@" not in cell else None
    return refusal


def _refusal(about: str, cell: str) -> Refusal | None:
    plain, said = cell.casefold(), words_of(cell)
    # A cell may list several tags.
    tags = [words_of(each) for each in re.split(r"[,;|]|:::", cell)]
    if any(map(_SAYS_STOP.fullmatch, tags)):
        return Refusal.SURE
    if said in _SAYS_GO:
        return None
    if _HEADS_EITHER.search(about):
        return Refusal.SURE if plain == "out" else Refusal.DOUBTFUL
    if any(each.search(about) for each in (_HEADS_STOP, _HEADS_MAYBE, _MENTIONS_STOP)):
        is_yes = plain in YES or plain[:1].isdigit()  # Or the date on which they did.
        is_sure = is_yes and _HEADS_STOP.search(about)
        return None if is_no(cell) else Refusal.SURE if is_sure else Refusal.DOUBTFUL
    is_declined = (is_no(cell) and plain != "unknown") or _DECLINES.match(said)
    is_about_consent = _HEADS_CONSENT.search(about) and not _HEADS_A_COUNT.search(about)
    is_out_of_use = any(map(_OUT_OF_USE.fullmatch, tags))
    if (
        ((is_declined or is_out_of_use) and is_about_consent)
        or (is_out_of_use and _HEADS_STANDING.search(about))
        or _MENTIONS_STOP.search(said)
    ):
        return Refusal.DOUBTFUL
    return None
