"""What is known about a prospect, and the facts in it that a text may use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields
from decimal import Decimal
from enum import StrEnum

from knowledge.answering.sentences import sentences
from ori.language.words import phrases, spaced, uncontracted
from outreach.models import Prospect

LOWEST_RATING = Decimal(4)
FEWEST_REVIEWS = 5
TITLES = {"mr", "mrs", "ms", "miss", "mx", "dr", "m", "mme"}
# A list's "name" column may hold either people or businesses.
COMPANY = phrases(
    r"""inc; ltd; llc; co; corp; company; group; services?; solutions; sons; and; clinic; dental
    studio; salon; shop; cafe; auto; hvac; electric(al)?; construction; [a-z]{4,}ing; ^the"""
)
RATINGS = re.compile(r"\b(?:stars?|rat(?:ed|ings?)|reviews?|reviewed|out of (?:5|five))\b|★", re.I)
# A sentence that denies, recalls or supposes something does not show that it is so.
HEDGED = re.compile(
    r"\b(?:not?|never|nor|unlike|without|former(?:ly)?|used to|once|was|were|until|closed|stopped"
    r"|soon|if|hope|plan|retired|sold)\b"
)


class Kind(StrEnum):
    """Most specific first."""

    QUOTE = "quote"
    SPECIALITY = "speciality"
    RATING = "rating"
    HISTORY = "history"
    HIRING = "hiring"
    ALL_HOURS = "all hours"
    FAMILY = "family"
    TRADE = "trade"


@dataclass(frozen=True)
class Fact:
    kind: Kind
    # Completes "I saw that …".
    clause: str
    # The words of the profile that it rests on.
    source: str


@dataclass(frozen=True)
class Profile:
    name: str = ""
    business: str = ""
    trade: str = ""
    city: str = ""
    about: str = ""
    rating: Decimal | None = None
    reviews: int | None = None

    @classmethod
    def of(cls, prospect: Prospect) -> "Profile":
        return cls(**{field.name: getattr(prospect, field.name) for field in fields(cls)})

    @property
    def first_name(self) -> str:
        """As typed, or "" where a greeting could go wrong."""
        given = self.name.rpartition(",")[2].split() if self.name.count(",") == 1 else []
        words = given or self.name.split()
        is_company = not self.business and COMPANY.search(spaced(self.name))
        if not words or is_company or self.name == self.business:
            return ""
        if words[0].rstrip(".").casefold() in TITLES:
            return self.name
        return words[0] if re.fullmatch(r"[^\W\d_](?:[^\W\d_]|['’-])+", words[0]) else ""

    @property
    def statements(self) -> list[str]:
        """What the profile plainly asserts. Ratings come only from the rating itself."""
        return [
            each.text
            for each in sentences(re.sub(r"\b(est)\.", r"\1", self.about, flags=re.I))
            if not (each.is_question or RATINGS.search(each.text))
            and not HEDGED.search(uncontracted(each.text))
        ]


READINGS = [
    (
        Kind.SPECIALITY,
        r"\bspeciali[sz](?:e|es|ing) in ((?:[a-z][a-z'-]* ){0,6}[a-z][a-z'-]*)(?=[.!;]|$)",
        r"you specialize in \1",
    ),
    (
        Kind.HISTORY,
        r"\b(?:(?:serving|served|in business|operat(?:ed|ing)|owned|run)\b[^.]{0,50}?\bsince"
        r"|established(?: in)?|founded(?: in)?|est|^since) ((?:18|19|20)\d\d)\b",
        r"you've been in business since \1",
    ),
    (Kind.HIRING, r"\b(?:we(?: are|['’]re)|now) hiring\b", "you're hiring"),
    (
        Kind.ALL_HOURS,
        r"\b(?:open|available|on call) (?:24/7|24 hours|a?round the clock)"
        r"|\b(?:24/7|24[- ]hour) emergency",
        "you take calls around the clock",
    ),
    (Kind.FAMILY, r"\bfamily[- ](?:owned|run)\b|\ba family business\b", "you're a family business"),
]


def facts_in(profile: Profile) -> list[Fact]:
    """Most specific first, and one of each kind."""
    found = {fact.kind: fact for fact in reversed(list(_facts(profile)))}
    return [found[kind] for kind in Kind if kind in found]


def _facts(profile: Profile) -> Iterator[Fact]:
    rating, reviews = profile.rating, profile.reviews
    if rating and rating >= LOWEST_RATING and (reviews is None or reviews >= FEWEST_REVIEWS):
        counted = f"{rating.normalize()} stars" + (f" from {reviews} reviews" if reviews else "")
        yield Fact(Kind.RATING, f"you have {counted}", f"Rating: {counted}")
    for statement in profile.statements:
        for kind, pattern, clause in READINGS:
            if match := re.search(pattern, statement, re.I):
                yield Fact(kind, match.expand(clause), statement)
    if profile.trade and profile.city and not RATINGS.search(profile.trade):
        trade = " ".join(
            w if w.isupper() and len(w) < 5 else w.lower() for w in profile.trade.split()
        )
        source = f"Trade: {profile.trade}. City: {profile.city}"
        yield Fact(Kind.TRADE, f"you're listed under {trade} in {profile.city}", source)
