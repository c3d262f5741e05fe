"""Yes or no, in answer to a read-back.

A wrong yes books the wrong thing, so code has to find the agreement, with no reservation and no
named value. The learned reader may veto that yes, or find a no. It never agrees.
"""

import re
from enum import StrEnum

from rapidfuzz.distance import OSA

from ori.dialogue.readers.classifier import Topic, classify
from ori.language.numbers import ORDINALS, SMALL, TENS, is_pronoun
from ori.language.words import MONTHS, STREET_TYPES, WEEKDAYS, phrases, plain, spaced, vocabulary


class Consent(StrEnum):
    YES = "yes"
    NO = "no"


# The learned reader vetoes a yes whose odds of agreeing fall below this.
VETO_BELOW = 0.75
# Less is asked of a clause out of context, and of a yes that goes on to ask about the business.
CLAUSE_VETO_BELOW, ASKING_VETO_BELOW = 0.3, 0.4
# It finds a no above the first, or above the second where code saw a reservation or a value.
SURE_OF_A_NO, LIKELY_A_NO = 0.95, 0.55

_GOOD = """right|correct(?! the| my)|accurate|ok|okay|alrighty?|fine|good|great|perfect|excellent
    |wonderful|fantastic|awesome|lovely|brilliant|grand|super|cool|sweet|beauty|beautiful|terrific
    |fab(ulous)?|ideal|splendid|smashing|amazing|marvell?ous|acceptable|convenient|true|nice"""
_VERY = "((all|just|very|really|absolutely|totally|completely|perfectly|exactly|quite|pretty|so) )*"
_THAT = "(that|it|this|everything|all|those|these|details|information)"
# These are read as "yes" first, as their words would otherwise pass for a doubt or a question.
_IDIOMS = phrases(
    rf"""no (problems?|worries|bother|trouble|rush|objections?|changes( needed)?); not a problem
    (i do not see )?why not(?! \w); can not wait(?! [^t]| that| till); nothing to change
    {_THAT} is (it|the one|me|the plan)(?! an? ); is {_VERY}what i (want|need|ask)\w*
    (a |one )?(hundred|100) percent; could not be better; (?<!\w )do (it|that)
    that is (much )?better(?! \w)
    yeah (, )?no(?= (, )?(that is (perfect|great|good)|for sure))
    ^(thanks|thank you)(?= [.,!] (what|where|can|could)( \w+){{1,5}} (address|number|rating))"""
)
_AGREEMENT = phrases(
    rf"""ye+s+; yea+h?; y[eu]p+; (?<!see )ya+h?; yeh; yas+; yessir; aye; ^y(?! \w); ^kk?
    absolutely; definitely; certainly; exactly; precisely; indeed; affirmative; of course; bingo
    agreed?; confirm(ed)?; approved?; accept; granted; proceed; righto; roger; you bet(cha)?
    (^|(?<=[.,;!—] ))(well |and )?{_VERY}({_GOOD}|sure( thing)?|deal|please(?! (?!and)\w))
    ({_THAT} (is|are|(will|would|should) be)|everything|you are) {_VERY}({_GOOD})
    (sounds?|looks?|seems?) ({_VERY}({_GOOD})|like a plan); (spot|bang) on; all good; for sure
    ({_THAT} |^)(works|suits|fits); {_THAT} (will|would|should) (work|suit|do); by all means
    (works for|suits) (me|us); happy with that; go (right )?ahead; go for it; go on then
    (book|lock|pencil|put|pop|sign|count|set) (it|that|me|us|er) (in|down|up); make it (happen|so)
    (book|schedule) (it|that|me); (lets|please) (do|go with|book|go ahead)( it| that| this)?
    okey( dokey?)?; make (the|that) (booking|appointment); (i|we) will (take|go with) (it|that)
    i would (like|love) that; you( have)? (got|nailed) (all of )?{_THAT}( all)?( right)?"""
)
_RESERVATION = phrases(
    # Refusing, or setting a condition.
    r"""no; not; nope; nah; never; nobody; wrong; incorrect; cancel; scra(p|tch); forget; nvm; stop
    neither; none; nothing(?! else| on); hardly; ^good (night|bye|day)
    but; however; (al)?though; except; apart; only; if; unless; provid(ed|ing); assuming; once
    (as|so) (long|soon) as; subject to; pending; depend\w*; too (late|early|much|far|expensive)
    """
    # Hedging, or putting it off.
    r"""maybe; perhaps; probably; possibly; might(?! as well); guess; suppose; think(ing)?(?! that)
    almost; mostly; most of; part(?! of); (kind|sort) of(?! \w); tentative\w*; for now; whatever
    wait; bear with; (hold|hang) (on|off); let me; a (sec|second|minute|moment); first(?! \w)
    ((need|have|got) to|will|should|better|gotta) (ask|check|confirm|talk|speak|try)
    decid\w+; consider; approval; (call|ring|get|come) (you )?back; let you know; in touch
    sleep on; shop around; myself; for you; (on|off) the phone
    """
    # Changing the booking, or asking about it.
    r"""actually; instead; rather; prefer\w*; meant; chang\w+; switch; reschedule; earlier; later
    sooner; another; other; different; make (it|that) (?!happen|so|official|as|appoint|book)\w+
    (the|my) (name|address|number) (is|should)(?! right| correct| \?); (?<!\w )it is (in|for|with)
    (how|what) about(?! their); (what|which) (time|day|date); (soon|earli)est; repeat; that again
    (anything|what) (else )?(is )?(available|open); did you (say|put|spell); you (have|got) \?
    """
    # Scoffing, trailing off, or leaving.
    r"""^yeah (, )?right[ .!]*$; (, |^)just great; ^\w+ \. \. \.$; (and|, so|, well|or)[ .,—]*$
    ^(ok|okay|right|alright)( ,| thanks| thank you)* (good ?)?bye"""
)
# The "but" and "if" of a question about the business set no condition, and a good wish no time.
_HARMLESS = phrases(
    r"""(but|however)(?=( ,)? (do|are|what|where|can|could)( \w+){0,4} (they|their|rating)\b)
    (tell me|to know|wondering|as well as|you check) if
    (and|look|see) if(?= they (do|take|offer)| it is an? )
    whether or not; if(?= i (have|need) (a|any) questions?); let me(?= know| have)
    if you (would|do not mind)(?! \w); have a (good|nice|great|lovely) \w+"""
)
_ABOUT_THE_BUSINESS = phrases(
    r"""their; (are|do) they; (address|number) (of|for); ratings?; located; (contact|for) them
    (what is|have|get|me) (the|his|her|your|an?)( \w+)? (address|number)(?! you| again)"""
)
_QUESTION = re.compile(
    r"""(?x) \b(?: what|where|who|which|how|why
    | (?<!that\ )(?<!it\ )(?:is|does)\ (?:that|it|this|everything)
    | (?<!\ )(?:are|do|did|can|could|will|would|should|shall)\ (?:i|you|we|they|that|it)
    | (?<=\ )(?:are|do|did|can|could|should|shall)\ (?:i|you|we|they) )\b [^.!?]* \??"""
)
_CLAUSE = re.compile(r"([^.,;!?—]+)([.,;!?—]?)")
_NO = re.compile(r"(?:(?:no+|nope|nah|naw|nay|negative|n)\b(?! idea| clue)[ ,.!]*)+")
_COURTESY = vocabulary(
    """please kindly thanks thank you very much your help cheers sir maam dear love mate see
    for with by to me us then that it is . , !"""
)
_VALUES = {*WEEKDAYS, *MONTHS, *SMALL, *TENS, *ORDINALS, *STREET_TYPES} - vocabulary(
    "may first second place way close"
) | vocabulary(
    "today tomorrow tonight noon midday morning afternoon evening week weekend month unit apartment"
)
_OFTEN_MISTYPED = ("correct", "perfect", "confirm", "exactly", "definitely", "absolutely")
_SIGNS = str.maketrans(
    dict.fromkeys("👍👌✅✔", " yes ")
    | dict.fromkeys("👎❌", " no ")
    | dict.fromkeys("🤔🙄🤷😒", " maybe ")
    | {"%": " percent"}
)
_NOISE_TAG = re.compile(
    r"\[[^\[\]]{0,40}\]|\((?!no\b|not\b)[a-z _]{0,40}\)|\*[a-z _]{0,40}\*|<[^<>]{0,40}>"
)
_NON_WORD = re.compile(
    r"mm+|m+h+m*|h+m+|u+h+m*|u+m+|e+r+m*|a+h+a?|o+h+|e+h+|huh|hu+m|u+gh|ahem|uhhuh|ha(ha)*|achoo"
    r"|cough(s|ing)?"
)


def is_backchannel(text: str) -> bool:
    """Whether `text` holds no words: only silence, a cough, a filler or a recogniser's tag."""
    return not any(word.isalnum() for word in _words(text))


def hear_consent(text: str) -> Consent | None:
    if is_backchannel(text):
        return None
    heard = " ".join(_words(text))
    said = _HARMLESS.sub(",", _IDIOMS.sub("yes", heard))
    if no := _NO.match(said):
        # "No, that's right" may mean either.
        return None if _is_a_bare_yes(said[no.end() :]) else Consent.NO
    if _agrees(said):
        if _names_a_value(said):
            # "Yes, Tuesday" may echo the read-back or correct it; only the dialogue can tell.
            return None
        if _is_a_bare_yes(said) or not _is_vetoed(text, heard):
            return Consent.YES
    floor = LIKELY_A_NO if _RESERVATION.search(said) or _names_a_value(said) else SURE_OF_A_NO
    return Consent.NO if classify(Topic.CONSENT, text)["refuses"] >= floor else None


def without_values(text: str) -> str:
    """What is left to agree with, once the dialogue has matched the values to its read-back."""
    said = " ".join("_" if x[0].isdigit() or x in _VALUES else x for x in _words(text))
    return re.sub(r"(?:(?:at|on|in|the|for) )*_(?: (?:_|at|am|pm|o ?clock|in the))*", "that", said)


def _agrees(said: str) -> bool:
    clauses = _CLAUSE.findall(_QUESTION.sub(".", said))
    stated = (clause.strip() for clause, mark in clauses if mark != "?")
    return any(map(_AGREEMENT.search, stated)) and not _RESERVATION.search(said)


def _is_a_bare_yes(said: str) -> bool:
    return _agrees(said) and _COURTESY.issuperset(_AGREEMENT.sub(" ", said).split())


def _is_vetoed(text: str, heard: str) -> bool:
    """Each clause is also read after a plain yes, so that a warm opening cannot drown it out."""
    clauses = (clause.strip() for clause, _ in _CLAUSE.findall(heard))
    floor = ASKING_VETO_BELOW if _ABOUT_THE_BUSINESS.search(heard) else VETO_BELOW
    return classify(Topic.CONSENT, text)["agrees"] < floor or any(
        classify(Topic.CONSENT, f"yes {clause}")["agrees"] < CLAUSE_VETO_BELOW
        for clause in clauses
        if " " in clause and not _is_a_bare_yes(clause)
    )


def _names_a_value(said: str) -> bool:
    words = said.split()
    return any(
        word[0].isdigit()
        or (word in _VALUES and not is_pronoun(words, at) and "address" not in words[at : at + 2])
        for at, word in enumerate(words)
    )


def _words(text: str) -> list[str]:
    text = _NOISE_TAG.sub(" ", plain(text)).translate(_SIGNS)
    words = spaced(re.sub(r"\bn?uh[ -]uh\b", "no", text)).split()
    words = [_respelled(word) for word in words if not _NON_WORD.fullmatch(word)]
    return " ".join(words).lstrip(" .,").split()


def _respelled(word: str) -> str:
    """Mend one slip of the keyboard in a long word of agreement: "prefect", "comfirm"."""
    return next((meant for meant in _OFTEN_MISTYPED if OSA.distance(word, meant) == 1), word)
