"""Whether a source's sentence raises an objection, and against what."""

import re
from enum import Enum, auto

from knowledge.retrieval.postings import terms
from referee.arguments.target import APPRAISAL, Target
from referee.claims.views import ISM
from referee.claims.voices import HOLDS

# The words after one of these say what is under attack.
AIMED = (
    r"(?:objections?|counter-?(?:example|argument)s?|challenges?|object(?:s|ed)?) (?:\w+ed )?"
    r"(?:to|against)"
    r"|(?:critics?|criticisms?|critiques?|opponents?|rejection|weakness(?:es)?|shortcomings?) "
    r"(?:of|against)"
    r"|(?:problems?|difficult(?:y|ies)|trouble|worr(?:y|ies)|concerns?|flaws?|issues?) "
    r"(?:with|for|about)"
    r"|(?:argu\w+|case|evidence)(?: \w+){0,2} against|unconvinced by|disagree[sd]? with"
    r"|(?<!\bthe )(?<!\ba )(?<!’s )(?:critici[sz](?:e[sd]?|ing)|critique[sd]?"
    r"|challeng(?:e[sd]?|ing))"
    r"(?! (?:of|is|that)\b)"
    r"|reject(?:s|ed|ing)?|refut(?:e[sd]?|ing)"
)
UNAIMED = (
    r"objections?|object(?:s|ed)? that|critics?|criticisms?|critiques?|counter-?examples?"
    r"|opponents|"
    r"counter(?:s|ed) that|complain(?:s|ed)? that"
    r"|(?:problem|worry|difficulty|trouble|concern) is that"
)
CUE = re.compile(rf"\b(?:(?P<aimed>{AIMED})|{UNAIMED})\b", re.I)
PASSIVE = re.compile(
    r" (?:is|are|was|were|has been|have been) (?:\w+ )?"
    r"(?:critici[sz]ed|critiqued|challenged|rejected)\b"
    r"| faces? (?:\w+ ){0,3}(?:objection|problem|criticism|difficult)"
)
END_OF_PHRASE = re.compile(
    r"[,;:.—]| (?:is|are|was|were|because|by|through|on the|for|in (?:his|her))\b"
    rf"|(?: (?:{HOLDS}))? that\b"
)
POINTS_BACK = re.compile(r"\s*(?:this|these|such|it|its|the (?:view|theory|account))\b")
# A defender's answer mentions the objection, but is not one.
REPLY = re.compile(
    r"\b(?:repl(?:y|ies|ied)|respond(?:s|ed)?|answers?) (?:is )?(?:that|to|by)\b"
    r"|\bin (?:reply|response)\b"
    r"|\b(?:escape|avoid|meet|answer|rebut|address|overcome)\w* (?:th\w+|such|\w+[’']s) (?:\w+ )?"
    r"(?:objection|criticism|problem)",
    re.I,
)
ARGUES = re.compile(rf"\b(?:{HOLDS}) that\b|\b(?:arguments?|case|reasons?) (?:for|in favou?r of)\b")


class Aim(Enum):
    # It names the thesis, or the view that the thesis defends.
    THESIS = auto()
    # "One objection is...": whatever the passage is about.
    PASSAGE = auto()
    ELSEWHERE = auto()


def aim_of(sentence: str, target: Target) -> Aim | None:
    """None if the sentence has no word of objection in it."""
    if target.attacks and (argues := ARGUES.search(sentence)):
        # To "compatibilism is false", the compatibilist's case is the objection.
        whose = (
            sentence[: argues.start()]
            if argues[0].endswith("that")
            else sentence[argues.end() :][:40]
        )
        if target.is_attacked_in(whose) and not CUE.search(whose):
            return Aim.THESIS
    if passive := PASSIVE.search(sentence):
        return _aim_at(sentence[: passive.start()], target)
    if not (cue := CUE.search(sentence)):
        return None
    before, after = sentence[: cue.start()], sentence[cue.end() :]
    if REPLY.search(sentence) or target.is_defended_in(" ".join(before.split()[-4:])):
        return Aim.ELSEWHERE
    if cue["aimed"]:
        phrase = END_OF_PHRASE.split(after)[0][:100]
        aim = _aim_at(phrase, target)
        # A view with no name is put in other words each time, so only its passage can tell.
        is_paraphrase = not (target.defends or target.is_denial or ISM.search(phrase))
        is_objection = cue[0].lower().startswith("objection")
        return Aim.PASSAGE if aim is Aim.ELSEWHERE and is_paraphrase and is_objection else aim
    if target.is_denial:
        return Aim.ELSEWHERE
    if target.is_defended_in(after):
        return Aim.THESIS
    return Aim.ELSEWHERE if target.defends and ISM.search(after[:40]) else Aim.PASSAGE


def _aim_at(phrase: str, target: Target) -> Aim:
    if target.is_defended_in(phrase):
        return Aim.THESIS
    if target.is_attacked_in(phrase):
        return Aim.ELSEWHERE
    own, shared = set(terms(phrase)) - APPRAISAL, target.shared_terms(phrase)
    is_same = len(shared) >= 2 or bool(shared and shared == own)
    if target.is_denial and not (target.attacks and len(shared) >= 2):
        return Aim.ELSEWHERE
    if is_same and not ISM.search(phrase):
        return Aim.THESIS
    is_vague = (
        POINTS_BACK.match(phrase.lower()[:30]) or re.search(r"\b[A-Z]{2,}\b", phrase) or not own
    )
    return Aim.PASSAGE if is_vague and not target.is_denial else Aim.ELSEWHERE
