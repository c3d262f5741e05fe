"""Yes or no, in answer to a read-back.

A wrong yes books the wrong thing, so a yes is recognised by what it is made of rather than by
what it lacks: every clause must be agreement, courtesy or a request for information.
"""

import re
from enum import StrEnum

from ori.language.numbers import ORDINALS, SMALL, TENS, is_pronoun, word_at
from ori.language.words import (
    MONTHS,
    STREET_TYPES,
    UNIT_WORDS,
    WEEKDAYS,
    phrases,
    plain,
    spaced,
    vocabulary,
)


class Consent(StrEnum):
    YES = "yes"
    NO = "no"


_NOISE_TAG = re.compile(r"\[[^\[\]]{0,40}\]|\([a-z _]{0,40}\)|\*[a-z _]{0,40}\*|<[^<>]{0,40}>")
_NON_WORD = re.compile(
    r"m+|m+h+m*|h+m+|u+h+m*|u+m+|e+r+m*|a+h+a?|o+h+|e+h+|huh|hu+m|u+gh|ahem|uhhuh|ha(ha)*|achoo"
    r"|cough(s|ing)?"
)
# Agreement that is worded with a negative or a word of change.
_IDIOMS = phrases(
    """no (problems?|worries|complaints|objections?|doubt)( at all| there)?; not a problem
    (i do not see |sure )?why not(?! [a-z0-9]); (i )?can not wait(?= [.,!]|$)
    no (changes?|corrections?)( needed| necessary)?; nothing (else )?to (change|add|correct)
    could not be better; go (right )?ahead; go for it; please do(?= [.,!]|$| so| that| it)
    (lets|please) (do|book) (it|that|this); ^do it; sounds like a plan; spot on; of course
    (you|you have) (got|have) (it|that|everything)( all)?( right)?; you bet; by all means
    (that|it|this) (will|would|should) do; (that|this) is (it|the one)(?= [.,!]|$| thank)
    that is (just |exactly )?what i (want|wanted|need|said|asked for); lock it in; sign me up
    put me (down|in)(?= [.,!]|$); i will take (it|that); all set; make it so; count me in
    (book|schedule|reserve) (it|that|me)( in)?; (make|book) the (booking|appointment|reservation)"""
)
_AGREEING = vocabulary(
    """yes yeah yea yep yup ya yah yeh yess yessir aye y correct right alright allright ok okay
    okey k sure fine good great perfect perfectly excellent wonderful fantastic awesome lovely
    brilliant super cool nice terrific ideal splendid superb amazing exactly precisely absolutely
    definitely certainly totally indeed affirmative agreed agree confirm confirmed approved approve
    works work suits suit proceed deal accurate true acceptable accept bingo roger"""
)
_COURTEOUS = vocabulary(
    """that this it is are was will would be all everything sounds sound seems seem looks look to
    for by with me us i we you am very really so just quite completely much a lot thanks thank
    please and now then oh ah well the details information info those these they do does did can
    should thing sir maam bye goodbye see appreciate help your like love as time day appointment
    booking one both there wow happy enough too stuff cheers again"""
)
_DOUBT = phrases(
    """not (so |too |really |quite |entirely |totally )?(sure|certain); do not know; no idea
    i (guess|suppose|think so|believe so|hope so); maybe; perhaps; probably; possibly; might
    (kind|sort) of; let me (think|see|check|ask); (hold|hang) on; (one|a) (moment|second|sec|minute)
    ^(i am|we are) (all )?(good|fine|ok|okay|alright|all set)(?! with); ^yeah (, )?right[ .!]{0,4}$
    ^(ok|okay|right|alright) (, )?(good ?)?bye; (and|so|well)[ .,]{0,6}$; as if; you wish
    (not|never) (hear|catch|understand|get that|follow); repeat; pardon; come again
    (say|read|hear|go over|go through|run) ~ (again|back); what was (that|the); did you say"""
)
_REFUSAL = phrases(
    """no; nope; nah; naw; nay; negative; never; nevermind; wrong; incorrect; mistake; cancel
    (?<!or )not; stop; forget (it|that|about); scratch that; unfortunately; nuh uh; ^n$; i will pass"""
)
_CHANGE = phrases(
    """actually; instead; rather; prefer(red)?; chang(e|ed|ing); switch; mov(e|ed); reschedule; swap
    make (it|that); (how|what) about; i (meant?|said); on second thoughts?; correction; different
    should (be|have been) (?!(fine|good|ok|okay|great|perfect|alright|all)\\b)\\w+; misspelled
    earlier; later; sooner; (?<!be )better; (another|other) (days?|times?|dates?|slots?|openings?)
    update; push (it|that); spelled; spelt; (fix|correct) (the|my|that)"""
)
_RESERVATION = phrases(
    """but; however; though; although; except; unless; only; provided; providing; assuming; wait
    as long as; so long as; depend(s|ing)?; sorry; almost; nearly; mostly; until; first
    before (you|we|i) (book|do|confirm|go)"""
)
_ASKING = phrases(
    """what; where; who; which; how; when; why; whether; (can|could|may|will|would|should) (i|you|we)
    (do|does|did|is|are|will|can|would|has|have) (they|he|she|their|his|her|there|these|the|your)
    (do|did|are) (you|i); is (it|this|that) (a|an|going)\\b; (tell|give|get|send|text|email) (me|us)
    let me (know|have|get); find out; i (would |will )?(also |just )?(like|want|need) to know
    (please )?(provide|tell|give|find|share|send); i (am|was) wondering"""
)
# What a statement can ask for without changing the booking: "I need their address."
_WANTING = phrases(
    """(need|want|like|get|have) (to (get|have) )?(the|their|his|her|your|an?) ~ FACT
    (their|his|her|your) ~ FACT""".replace(
        "FACT", "(address|number|location|details|ratings?|price|receipt|confirmation)"
    )
)
# A question that is really about the booking is not a change of subject.
_ABOUT_THE_BOOKING = phrases(
    """availab\\w+; openings?; slots?; book; schedule; try; put; use; add; under; spell
    anything (else|on|at|for|in); (come|do it|be here) (on|at|in|after|before|next|this)
    my (name|address|number|phone|cell|street); call (you )?back; think (about|it); check with
    (speak|talk) (to|with); (some|any)(one|body) else; what (day|time|date); when (is|was) (it|that)
    (?<!me )(?<!know )(?<!out )(?<!and )(?<!check )(?<!also )(?<!wondering )if(?! i (want|need|have))"""
)
_VALUE_WORDS = (
    vocabulary("today tomorrow tonight noon midday morning afternoon evening week weekend month")
    | {*WEEKDAYS, *(f"{day}s" for day in WEEKDAYS), *MONTHS, *SMALL, *TENS, *ORDINALS}
    | STREET_TYPES
    | UNIT_WORDS
) - {"may", "first", "second", "place", "way", "close", "lot", "flat"}
_CLAUSE = re.compile(r"([^.,;!?—]+)([.,;!?—]?)")


def is_backchannel(text: str) -> bool:
    """Whether `text` holds no words: only silence, a cough, a filler or a recogniser's tag."""
    return not any(word.isalnum() for word in _words(text))


def hear_consent(text: str) -> Consent | None:
    if re.search(r"\b(uh[ -]uh|nuh[ -]uh)\b", plain(text)):
        return Consent.NO
    words = _words(text)
    said = _IDIOMS.sub("yes", " ".join(words))
    agrees = not _AGREEING.isdisjoint(said.split())
    if _DOUBT.search(" ".join(words)):
        return Consent.NO if words[0] in ("no", "nope") and word_at(words, 1) != "idea" else None
    if _REFUSAL.search(said):
        return None if _is_no_then_yes(said) else Consent.NO
    if _CHANGE.search(said):
        return Consent.NO
    if _names_a_value(words):
        # "Yes, Tuesday" may echo the read-back or correct it; only the dialogue can tell.
        echoes = not _AGREEING.isdisjoint(words) and not _RESERVATION.search(said)
        return None if echoes else Consent.NO
    return Consent.YES if agrees and not _RESERVATION.search(said) and _only_agrees(said) else None


def _words(text: str) -> list[str]:
    words = spaced(_NOISE_TAG.sub(" ", plain(text))).split()
    words = [word for word in words if not _NON_WORD.fullmatch(word)]
    return " ".join(words).lstrip(" .,").split()


def _is_no_then_yes(said: str) -> bool:
    """As in "no, that's right"."""
    first, _, rest = said.partition(" ")
    return first == "no" and _only_agrees(rest)


def _names_a_value(words: list[str]) -> bool:
    return any(
        word[0].isdigit() or (word in _VALUE_WORDS and not is_pronoun(words, index))
        for index, word in enumerate(words)
    )


def _only_agrees(said: str) -> bool:
    agreed = asking = False
    for clause, mark in _CLAUSE.findall(said):
        clause = clause.strip()
        request = _ASKING.search(clause) or _WANTING.search(clause)
        statement = clause[: request.start() if request else None].split()
        if request and _ABOUT_THE_BOOKING.search(clause, request.start()):
            return False
        if all(word in _AGREEING or word in _COURTEOUS or word == "also" for word in statement):
            agreeing = not _AGREEING.isdisjoint(statement)
            if agreeing and not request and (mark == "?" or statement[:2] in _INVERTED):
                return False
            agreed = agreed or agreeing
        elif not ((asking or mark == "?") and agreed and _is_harmless_question(clause, mark)):
            return False
        asking = mark == "," and (asking or bool(request))
    return agreed


_INVERTED = [["is", "that"], ["is", "it"], ["does", "that"], ["are", "you"]]


def _is_harmless_question(clause: str, mark: str) -> bool:
    """A question with no verb, or the tail of one: "Their address?", "..., and the price"."""
    return not _ABOUT_THE_BOOKING.search(clause) and bool(
        _ASKING.search(clause) or _FACT.search(clause)
    )


_FACT = phrases("address; number; location; ratings?; price; cost")
