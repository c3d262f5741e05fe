"""Words so ordinary that, where a name or a street should be, they mean something else was said."""

import re
import unicodedata

from ori.language.numbers import digitise
from ori.language.words import vocabulary

_EVERYDAY = vocabulary(
    """
    a about actually after afternoon again ah ahead all almost already alright also always am an and
    another any anybody anyone anything anytime anyway anywhere appointment are around as asap ask
    asking at available away awful back bad basement bathroom be because been before behind being
    beside better between blah blocked book booking both broke broken business busy but by bye call
    called calling can cancel cannot change clogged close closed come coming concerned correct cost
    could course crazy customer desperate did different does doing done door downstairs dripping
    driving dunno eh either else emergency enough er erm evening ever everything exactly excuse fine
    fix flooded flooding floor for forget forgot friday from front gas get getting give glad go
    going gone gonna goodbye got great guess had hang has have having he hear hello help her here
    hers hey hi him his hm hmm hold home homeowner hoping hour hours house how huh human i if
    important in inaudible incorrect inside instead interested into is issue it its job just kind
    kitchen know landlord last late later leak leaking let like line listen look looking lot matter
    maybe me mean message mhm might mind mine minute minutes mistake mm moment monday more morning
    most much mumble must my myself name nah near need needs neither never next no nobody noise none
    nope not nothing now number of off oh ok okay old on once only oops open or other our out
    outside over owner pardon person phone place please pretty probably problem question quick quite
    rather ready really remember repeat right said same saturday say saying second see send she
    should sink so some somebody someone something sometime somewhere soon sorry sort speak speaking
    spell spelled spelling spelt static still stop stuck sunday sure talk tell tenant terrible than
    thank thanks that the their them then there these they thing think this those though thought
    thursday time to today toilet told tomorrow tonight too try trying tuesday uh um umm under
    understand unintelligible up upstairs urgent us use used usual very wait want wanted was water
    we wednesday week weekend well were what whatever when whenever where which who why with without
    wondering work working works worried worse would wrong yeah yep yes yesterday yet you your yup
    afaik anyways atm bout brb btw cheers cool coz cuz da darn dat dude fyi gimme good gotcha gotta
    haha hehe hiya huh idk im ive kk lemme lmao lmk lol nice np nvm okey omg omw perfect pls plz ppl
    rn srsly tbh tho thanx thx tmr tmrw ttyl ty ur wanna wassup wat whats whos wtf wut xoxo ya yea
    yo cant didnt doesnt dont isnt thats theres wont youre
    aah aight argh babe bro bruh hahaha hun okie prob probs rofl ugh urgh whoa wow xxx yay
    """
)
PARTICLES = vocabulary(
    """al and bin bint da das de degli del dela della den der des di do dos du el ibn la las le les
    los of on or st ten ter the upon van vander von y"""
)
_CONTRACTION = re.compile(r"(?:n't|'(?:s|m|re|ve|ll|d))$")
_WORD = re.compile(r"[^\W\d_]+(?:['.-][^\W\d_]+)*\.?")


def folded(text: str) -> str:
    """Lower case and without accents, for looking a name up."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def is_everyday(word: str) -> bool:
    word = word.casefold().strip(".")
    stem = _CONTRACTION.sub("", word)
    return word.endswith("n't") or all(part in _EVERYDAY for part in stem.split("-"))


def could_be_proper(word: str) -> bool:
    """Whether a word could belong to the name of a person or a place."""
    return (
        bool(_WORD.fullmatch(word))
        and len(word) <= 30
        and not is_everyday(word)
        and digitise(word) == word
        and not _is_noise(word.casefold())
    )


def _is_noise(word: str) -> bool:
    no_vowel = word.isascii() and len(word.strip(".")) > 2 and not re.search("[aeiouy]", word)
    return no_vowel or bool(re.search(r"(.)\1\1", word))


def capitalised(words: list[str]) -> str:
    """Title case for words typed in one case; "McRae" and "de Souza" stay as they were given."""
    text = " ".join(words)
    if not (text.islower() or text.isupper()):
        return " ".join(
            w if i and w in PARTICLES else w[0].upper() + w[1:] for i, w in enumerate(words)
        )
    initials = r"(?<![\w'])\w|(?<=\b\w')\w|(?<=\bmc)\w"
    return re.sub(initials, lambda letter: letter[0].upper(), text.lower())
