"""Danger, urgent or routine.

A missed hazard costs far more than a false alarm, so the signs are broad, and one is set aside
only by a denial that plainly belongs to it or by a known innocent use.
"""

import re
from enum import StrEnum

from ori.language.words import STREET_TYPES, phrases, spaced


class Urgency(StrEnum):
    DANGER = "danger"
    URGENT = "urgent"
    ROUTINE = "routine"


class Hazard(StrEnum):
    GAS = "gas"
    CARBON_MONOXIDE = "carbon_monoxide"
    FIRE = "fire"
    ELECTRICAL = "electrical"
    MEDICAL = "medical"


_SHORTHAND = {
    "FUEL": "(gas|propane|gassy)",
    "SMELL": "(smell(s|ed|ing|y)?|smelt|odou?rs?|stinks?|stinking|reeks?|reeking|whiff|stench"
    "|scent)",
    "LEAK": "(leak(s|ed|ing|y|age)?|leeks?|hiss(es|ed|ing)?|escaping|whistling)",
    "MONOXIDE": "(carbon monoxide|monoxide|carbon dioxide|co|c o|c \\. o \\.|co2|c0)",
    "ALARM": "(alarms?|detectors?|monitors?|sensors?)",
    "SOUNDING": "(going off|went off|goes off|gone off|beep\\w*|sounding|ringing|blaring|screaming"
    "|triggered|tripped|alarming|flashing|reading|not stop|keeps going)",
    "ILL": "(dizzy|dizziness|light ?headed|nause\\w+"
    "|(?<!real )(?<!such a )(?<!is a )headaches?|drowsy|woozy|faint(ed|ing)"
    "|passed out|unconscious|vomiting|throwing up|feel(s|ing)? (\\w+ )?(sick|faint|sleepy))",
    "BURNER": "(furnace|boiler|heater|heating|heat|stove|fireplace|generator|fumes|exhaust)",
    "POWER": "(outlets?|sockets?|panel|breakers?|fuse ?box|wires?|wiring|electrics|electrical"
    "|light (fixtures?|fittings?|switch)|ceiling light|power (bar|strip|cord)|receptacles?|plugs)",
    "WATER": "(water(?! (heater|tank|pump|softener))|leak(s|ing|ed)?|drip(s|ping)?|pouring"
    "|flood\\w*)",
    "STREET": f"({'|'.join(STREET_TYPES)})",
    "PIPE": "(pipes?|main|line|hose|tank|heater|valve|radiator)",
}
# A few words of one sentence, but no denial: "a smell, but not gas" is no smell of gas.
_GAP = r"(?: (?!(?:no|never|not(?! sure| know)) )(?:\w+|,)){0,4}? "


def _signs(table: str) -> re.Pattern[str]:
    table = re.sub(r"[A-Z]{3,}", lambda name: _SHORTHAND[name[0]], table)
    return phrases(table.replace(" ~ ", _GAP))


_INNOCENT = _signs(
    r"""\d+ (\w+ )?(gas|fire|smoke|flood|sparks?|burning|flame)( \w+)? STREET
    (smoke|fire) (tree|hill|creek); gas fire(?= (that |which )?(needs|servic|install))\w*
    (work|works) (at|for) the fire \w+
    flood(ed|ing)? (last (year|spring|summer|fall|winter)|years ago); can not wait to
    (toilet|tap|faucet) will not (turn|shut) off (completely|fully|properly|all the way)
    (gas|fire|smoke|flood|sparks?|burning|flame) STREET; (mrs?|ms) (\. )?\w+
    name is \w+( sparks| flood)?
    fire (pit|place|extinguishers?|hydrant|sprinklers?|station|hall)
    fire (door|code|escape|inspection|suppression|rated); (not|to) fire( up)?; fires? up
    flood ?lights?; spark (plugs?|igniter|ignitor); (not|no) spark(ing)?
    (wood|oil|gas) burning; smoke test\w*; (pilot|burner)( light)? flames?; flame sensor
    burning (through|out); (sticker|bit of a) shock; shock\w* ~ (bill|price|cost|quote)
    emergency (shut ?off|contact|valve|heat|rates?|fees?)
    flood (insurance|prevention|protection); sewer gas; in case of (an? )?\w+; holy smoke
    (do you|you guys) (do|offer|handle|have|take) (an )?emergenc\w+
    prevent\w* (\w+ ){0,2}\w+
    (hot )?water (\w+ly |always |still )?SMELL (like |of )?(a )?(rotten eggs?|sul(f|ph)ur)
    (i|we) (do not )?smoke; (quitting|to quit|me quit|give up|giving up) smoking
    (nearly|almost) (had|gave \w+) a (heart attack|stroke)
    (drain|toilet|sewer) SMELL (like |of )?(rotten eggs?|sul(f|ph)ur)"""
)
_LOW_BATTERY = _signs(
    """(smoke|fire|MONOXIDE) ALARM batter(y|ies)
    (smoke|fire|MONOXIDE) ALARM (is |keeps )?(beeping|chirping) (for|with
    |because of) (a )?low battery"""
)
_HAZARDS = {
    Hazard.CARBON_MONOXIDE: _signs(
        """MONOXIDE ALARM ~ SOUNDING; SOUNDING ~ MONOXIDE ALARM; co (leak|poisoning|levels?)
        monoxide(?! ALARM); ^(my |the |our )?MONOXIDE alarm[ .!]{0,3}$; exhaust (fumes|SMELL)
        ALARM ~ (says|shows|showing|detect\\w+) ~ MONOXIDE; MONOXIDE ALARM ~ (is|are) on"""
    ),
    Hazard.GAS: _signs(
        r"""SMELL ~ FUEL; SMELL ~ (think|wonder|worried|maybe|might|could) ~ FUEL; FUEL ~ SMELL
        gassy
        FUEL (is |was |might be |may be |keeps |still |is still )?(LEAK|fumes|coming
        |pouring|spewing)
        LEAK (of |natural |some )?FUEL(?! (water|hot)); rott(en|ing) eggs?; bad eggs?; eggy
        mercaptan; SMELL ~ (eggs|sul(f|ph)ur); sul(f|ph)ur\w* SMELL
        FUEL (line|pipe|meter|main|valve|tank) ~ LEAK
        LEAK ~ FUEL (line|pipe|meter|main|valve|tank); hiss\w* ~ (meter|FUEL|stove)
        meter ~ hiss\w*; hiss\w* (sound|noise) ~ (meter|FUEL|stove)
        FUEL (stove|range|oven|dryer|fireplace) ~ hiss\w*
        (hit|cut|broke|broken|cracked|nicked|ruptured|damaged|struck|severed) ~ FUEL (line
        |pipe|main)
        FUEL (line|pipe|main) ~ (broke|broken|burst|cracked|ruptured|cut|snapped|damaged)
        FUEL ALARM ~ SOUNDING; (full of|filling (up )?with) FUEL; left the FUEL on
        hear (the )?FUEL; (stove|burner|FUEL) (was|got) left on; FUEL ~ not (shut|turn) off
        FUEL (stove|range|oven|dryer) ~ LEAK"""
    ),
    Hazard.ELECTRICAL: _signs(
        r"""spark(s|ed|ing); a spark; arcing; electrocut\w+; electric(al)? shocks?; zapp(ed|ing)
        (got|get|gets|getting|gave \w+|gives \w+|giving \w+|felt
        |been) (an? )?(\w+ )?shock(s|ed)?
        shock(ed|s|ing) (me|him|her|us|my)
        (live|exposed|bare|downed|fallen) (\w+ )?(wires?|wiring|cables?)
        wires? ~ (live|exposed); power lines? ~ (down|fell|fallen)
        (downed|fallen) power lines?
        WATER ~ (on|onto|in|into|over|near|through|from|of|around|reach\w*|touching|to
        |behind) ~ POWER
        POWER ~ (wet|under ?water|submerged|soaked|melt\w+|buzzing|crackling|sizzling
        |scorched|hot to)
        (wet|melted|scorched|buzzing) POWER; tingl\w+ ~ (touch\w*|tap|faucet|shower)"""
    ),
    Hazard.FIRE: _signs(
        """fire(?! ALARM); flames; ablaze; smoke(?! ALARM)(?! and (co|carbon)); smok(ing|y|ey)
        smou?ldering; (smoke|fire) ALARM ~ SOUNDING; SMELL ~ (burning|burnt|burned)
        explo(ded|sion); (burning|burnt) ~ SMELL; (is|are|something) burning(?! hot)
        burning (plastic|rubber); blew up"""
    ),
}
_MEDICAL = _signs(
    r"""chest (pains?|hurts|is (tight|hurting)|feels tight); (pain|pressure|tightness) in \w+ chest
    can (not|barely|hardly) breathe?; (not|stopped|trouble|difficulty) breathing
    (struggling|hard) to breathe; having a (heart attack|stroke|seizure); overdos(e|ed|ing)
    unconscious; not wak(e|ing) up; is choking; anaphyla\w+; throat is (closing|swelling)
    bleeding (heavily|badly|a lot); not stop (the )?bleeding; face is drooping; slurr(ed|ing) speech
    suicid\w+; (to|might|will) (kill|hurt|harm) (myself|himself|herself)"""
)
_ILL, _BURNER = _signs("ILL"), _signs("BURNER; MONOXIDE ALARM")
_URGENT = _signs(
    r"""emergency; urgent(ly)?; burst(ed|ing)?; flood(s|ed|ing)?; sewage; gush\w+; spraying
    spewing; overflow(s|ed|ing)?; pouring; ruptured; shooting (out|everywhere); under ?water
    can not wait
    water ~ (everywhere|all over|rising|through the (ceiling|roof|wall|floor)|not stop)
    inch(es)? of water; (feet|foot) of water; (full of|filling (up )?with) water
    (ankle|knee) deep; standing in water
    PIPE (has |have |is |are |just |has just )?(broke|broken|busted|split|blew|snapped
    |froze|frozen|let go)
    (broken|busted|frozen|split) (water )?(pipes?|main|line)
    (sewer|septic) ~ back(ed|ing|s)? ?up
    (drains?|toilets?) ~ back(ed|ing) up (in|into|onto|all)
    (poop|feces|waste) ~ (coming|backing) up
    (no|without|lost|not have|not getting)( any| running)? (water|heat|heating
    |power)(?! (pressure|damage|on|leak\w*|under|visible|anywhere but))
    (not|unable to|no way to) (\w+ ){0,2}(shut|turn) ~ off
    can not (stop|get) (it|the \w+)( to stop)?(?= [.,!]|$)
    (heat|heating|furnace|boiler) (is|has|went|has gone|has been) (out|down|dead|off)
    (is|are|am) freezing
    (furnace|boiler|heat|heating) ~ (died|quit|stopped|not working|broke|broken) ~ (cold
    |winter|minus|baby|below|december|january|february|snow\w*)
    ceiling ~ (sagging|bulging|collaps\w+|caving|caved|leaking|dripping)
    (through|from) the ceiling; sump pump ~ (failed|died|stopped|quit|not working)
    (major|huge|massive|big|bad|serious) leak
    leak(s|ing) (really |very |pretty )?(badly|bad|everywhere|heavily|all over|fast|a lot)
    only toilet; not find the (shut ?off|valve|main|stop ?cock)
    (coming out|rising) (really )?fast; toilets? (is |are )?backing up"""
)
_BRIDGE = (
    "(a|an|any|the|really|actually|even|very|that|super|exactly|real|see|seen|seeing|smell|smelling"
    "|hear|notice|noticed|have|got|had|think|believe|there|is|it|i|we|been|be|on|like|of|sign|signs"
    "|visible|active|kind|sort|such|too|gas|smoke|fire|flames|sparks|leak|leaks|flooding|or|nor"
    "|burning|water|carbon|feel|feeling|urgent|emergency|currently|getting)"
)
_DENIED_BEFORE = re.compile(rf"\b(?:not|never|nothing|without|nobody is|no one is)(?: {_BRIDGE})*$")
# "No, I smell gas" without its comma is no denial, so "no" reaches only across nouns.
_NONE_BEFORE = re.compile(
    r"\bno(?: (?:signs? of(?: an?| any)?|smell of|real|visible|active|big|\w+ or|carbon))*$"
)
_DOUBTED = phrases("not (sure|know|tell) (if|whether); hope; is not (it|that)")


def hear_hazard(text: str) -> Hazard | None:
    return _hazard(_prepared(text))


def hear_urgency(text: str) -> Urgency:
    said = _prepared(text)
    if _hazard(said):
        return Urgency.DANGER
    return Urgency.URGENT if _affirmed(_URGENT, said) else Urgency.ROUTINE


def _prepared(text: str) -> str:
    return _LOW_BATTERY.sub("_", _INNOCENT.sub("_", spaced(text).replace("non ", "not ")))


def _hazard(said: str) -> Hazard | None:
    for hazard, signs in _HAZARDS.items():
        if _affirmed(signs, said):
            return hazard
    if _affirmed(_ILL, said) and _BURNER.search(said):
        return Hazard.CARBON_MONOXIDE
    return Hazard.MEDICAL if _affirmed(_MEDICAL, said) else None


def _affirmed(signs: re.Pattern[str], said: str) -> bool:
    position = 0
    while sign := signs.search(said, position):
        before = said[max(sign.start() - 60, 0) : sign.start()].rstrip()
        denied = _DENIED_BEFORE.search(before) or _NONE_BEFORE.search(before)
        is_a_lack = sign[0].startswith(("no ", "not ", "can not "))
        if is_a_lack or not denied or _DOUBTED.search(before[-30:]):
            return True
        position = sign.start() + 1
    return False
