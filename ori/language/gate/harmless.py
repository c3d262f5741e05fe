"""What a rewording may add to a written line, in English and in Hindi.

No word here names a person, a deed, a sum or a time. Add one when an honest line is refused.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ori.language.hinglish.words import normalise
from ori.language.words import phrases, vocabulary


@dataclass(frozen=True)
class Language:
    words: Callable[[str], list[str]]
    # Other ways to say a word of the written line, each of which is read as that word.
    synonyms: dict[str, re.Pattern[str]]
    # Thanks, sympathy, greetings and the like, which are reason enough for a clause.
    courtesies: re.Pattern[str]
    # Too weak to state anything, so long as their clause has such a reason.
    grammar: frozenset[str]
    negations: frozenset[str]
    opens_a_question: re.Pattern[str]
    # The whole of a clause that asks with no mark or word to show it: "your name, please?"
    fragment: re.Pattern[str]
    # Harmless in a question alone: "where should we come?", but not "we should come".
    asking: re.Pattern[str]
    # The words that show what the written line asks about, and what else may then be asked with.
    subjects: list[tuple[frozenset[str], frozenset[str]]]


def _any_of(words: Iterable[str]) -> str:
    return "; ".join(sorted(words, key=lambda each: (-len(each), each)))


_COURTEOUS_PHRASES = r"""(thanks|thank you|(i|we) (\w+ )?appreciate)( \w+){0,3} \w+ing (me|us) know
    (thanks|thank you)( \w+){0,2} for (reaching out|getting in touch|(going|walking me|talking me
    |taking me|running) through|filling me in|hanging on|holding on|the (details|information|info))
    you (have come to|are in|have called|called) the right place; (in good|your) hands( full)?
    (that|it) is (\w+ )?fine; no (problem|trouble)( at all)?; (not to|do not) worry; go ahead; go on
    (to|lets) (get )?(started|start|begin); before (you go|i let you go|we (\w+ ){0,3}(finish|go|on
    |up|further|continue|else)); (one|a) (more|last|quick|final) (thing|question|detail)
    (a few|a couple of|some|a) (\w+ )?(details|questions); (for|bye|just) now; ^now; ^then; ^so$
    take (\w+ )?care; take your time; (whenever|when) you are ready; all the best; look after
    (have|enjoy) (a|the|your) (\w+ ){0,4}(day|evening|afternoon|morning|night|weekend|week|one)
    (good|such a|what a|rough|your) (morning|afternoon|evening|day); got (it|that); makes sense
    i (\w+ )?(see|know|hear|get (it|that))
    (lets|let me|(i|we) will)(?= (\w+ ){0,4}help)
    here to(?= help); i am (all ears|with you|here); on my (end|side|part); my end; that helps
    (the )?line (broke up|cut out|dropped|crackled|went \w+|is (\w+ ){0,2}(bad|poor|crackly|faint))
    you have reached(?= \w); you (broke up|cut out)
    did not (\w+ )?come through; hanging over; a lot; of course; sure thing
    if you (would|will|can|could|do not mind)"""
_COURTEOUS_WORDS = vocabulary(
    """thanks thank cheers appreciate appreciated grateful kind kindly helpful useful patience
    patient bearing welcome pleasure hello hi hey greetings goodbye bye farewell please sorry
    apologies apology apologise apologize pardon excuse forgive afraid fault mistake oh ah uh hmm
    oops ugh ouch gosh goodness dear yikes well okay ok alright alrighty right righto sure certainly
    absolutely definitely gladly happily yes great perfect lovely wonderful excellent fantastic
    brilliant awesome super splendid marvellous terrific good nice glad happy pleased delighted love
    gotcha noted understood understand understandable imagine realise realize sympathise sympathize
    worries rush hurry hope hopefully wish wishing first firstly next lastly finally anyway also
    frustrating frustration annoying stressful stress awful terrible horrible dreadful miserable
    unpleasant inconvenient inconvenience worrying upsetting unsettling exhausting tiring rough
    tough hard difficult tricky nuisance hassle pain headache bother shame pity ordeal nightmare
    mess fun ideal unfortunate unfortunately busy hectic sounds listening"""
)
_ASKING_PHRASES = r"""(should|shall|can|do|would you like) (we|i|us to) send (someone|somebody
    |(a|the|our) (\w+ )?(technician|tech|plumber|electrician|team))
    (put|for|on|with) (the|this|your|our|my) (booking|appointment|visit|records?|file|work|request)
    (are|will|would|should|can|shall) we( be)? (com(e|ing)|go(ing)?|head(ing|ed)?|visit(ing)?)
    (need|like|want) us to (come|go|visit); let (me|us) know; in (a few|your own) words
    (walk|talk|take|run) me through; fill me in; in mind; at your end; (note|jot|write|put) down"""
_ASKING_WORDS = vocabulary(
    """where whereabouts who whom whose which may might will shall should get ask asking give giving
    share sharing provide providing say saying describe describing confirm take grab put down under
    use know mind need needs needed help seem seems exactly briefly quickly full whole best better
    prefer preferred preference today any anything else able reason regarding start does looking
    experiencing noticing seeing details detail question questions go going out over by or one way
    possibly perhaps maybe mention work works easiest easier convenient handy whatever try
    let find particular specific certain general rough roughly ideally suitable correct current
    usual main include including along plus too than then now ahead possible chance happen think
    exact wonder wondering check learn read pop run offer choose pick rather favourite
    favorite sort kind generally usually normally currently actually specifically wanted noticed
    simply simple short quick word words own whenever wherever whichever whether can suppose"""
)
_SUBJECTS = {
    "name who": "first last surname spell introduce yourself",
    "address where": "street number located location property service job live based situated",
    "number phone": "telephone mobile cell contact reach reached ring callback hold touch digits",
    "when day time": "days times date suit suits suited fit fits schedule come available free week",
    "problem help": "brings bring bothering concern prompted gist picture",
    "else": "more other another further add cover covered raise discuss while leave forgotten",
    "catch again": "repeat repeating once slowly louder run past come",
}
ENGLISH = Language(
    words=re.compile(r"\w+").findall,
    synonyms={
        "help": phrases(
            r"""assist(ance)?; helping; (give|lend) (you )?a hand; a hand; take care of; handle
            sort( \w+)? out; look (into|at); take a look( at)?; do for you; of service
            get (that|this|it|you|your( \w+){1,2}) (sorted( out)?|fixed|looked at|taken care of)"""
        ),
        "problem": phrases(
            """problems; issues?; troubles?; matter; (gone |going )?wrong; going on; happening
            happened; situation; needs? (doing|done|fixing|attention|looking at)
            (playing|acting) up"""
        ),
        "not catch": phrases("missed; misheard; lost"),
        "catch": phrases(
            "(?<=not )(quite |really )?(get|hear|follow|understand|make (that |it )?out)"
        ),
    },
    courtesies=phrases(f"{_COURTEOUS_PHRASES}; {_any_of(_COURTEOUS_WORDS)}"),
    grammar=vocabulary(
        """i we you us me it that this those these them the a an your my our yourself is are am was
        were be been being have has had having do did can could would must to of with for about from
        at in on as and but so if how why what when just quite really very truly terribly awfully
        completely totally always such much many more most all some bit little too again still there
        here back up no not never nobody anyone like want wants something thing things everything
        last part rest life day time moment gets get got feel feels seem seems problem say said hear
        tell telling told explain explaining explained sharing describing confirming spelling giving
        taking waiting wait holding call calling called rang ringing phoning contacting choosing
        speak speaking talk talking chatting meet meeting deal dealing know see home house place
        calmer easier smoother better clear clearly properly enough indeed plumbing heating"""
    ),
    negations=vocabulary("not never"),
    opens_a_question=phrases(
        r"""^(what(?! an? )|which|where|who|whom|whereabouts|whatever); (tell|give) me; let me know
        (walk|talk|take|run) me through
        ^(please |now |just |then )?(can|could|may|might|would|will|do|did|is|are|was|shall
        |should) (i|you|we|there|it|that); (i|we)( will)?( just)? need"""
    ),
    fragment=re.compile(
        r"(?!.*\b(i|we|you|it|that|is|are|am|was|were|be|been|have|has|had|will|all|going|no|not)\b)"
        r"(?!(just )?(go|get|try|put|use|run)\b).*"
    ),
    asking=phrases(f"{_ASKING_PHRASES}; {_any_of(_ASKING_WORDS)}"),
    subjects=[(vocabulary(cues), vocabulary(more)) for cues, more in _SUBJECTS.items()],
)


def _hindi_words(text: str) -> list[str]:
    """By meaning, so that neither the script nor the spelling matters."""
    return [
        word.written if word.meaning in ("_", "#", "code") else word.meaning
        for word in normalise(text)
        if word.written.isalnum() or not word.written.isascii()
    ]


def _hindi(table: str) -> re.Pattern[str]:
    return phrases(_any_of(" ".join(_hindi_words(row)) for row in re.split(r"[;\n]", table)))


HINDI = Language(
    words=_hindi_words,
    synonyms={
        "offer": _hindi(
            """दे सकते; दे सकता; दे सकती; दे पाएँगे; दे पाऊँगा; दे पाऊँगी; देंगे; दूँगा; दूँगी; दे देंगे
            ऑफ़र कर सकते; देने को तैयार; हमारी तरफ़ से; हमारा रेट; ऑफ़र कर रहे"""
        ),
        "mushkil": _hindi(
            """नहीं हो पाएगा; नहीं हो सकता; पॉसिबल नहीं; संभव नहीं; नहीं बन पाएगा; कठिन
            आपका रेट थोड़ा ज़्यादा; आपका रेट ज़्यादा; थोड़ा ज़्यादा; बहुत ज़्यादा; महँगा; नहीं दे पाएँगे; नहीं दे सकते"""
        ),
    },
    courtesies=_hindi(
        """जी; भाई; नमस्ते; हाँ; ठीक है; ठीक; अच्छा; अरे; शुक्रिया; कृपया; माफ़ कीजिए; सॉरी; देखिए; देखो
        सुनिए; समझ गया; समझ गई; समझ गए; समझता हूँ; समझती हूँ; समझते हैं; समझ सकता हूँ; समझ सकती हूँ
        आपकी बात; कोई बात नहीं; बताने के लिए; चलिए"""
    ),
    grammar=frozenset(
        _hindi_words(
            """हम हमें हमारा आप ये वो इतना का को से में पर तक लिए तो भी ही और लेकिन है थोड़ा बहुत अभी अब
            बस पूरा ट्रिप लोड रूट माल रेट रुपये होगा रहेगा लग रहा"""
        )
    ),
    negations=frozenset(_hindi_words("नहीं")),
    opens_a_question=_hindi("क्या; कितना; बताइए; बताओ; बोलिए; बता दीजिए"),
    fragment=re.compile(".*chalega"),
    asking=_hindi(
        """क्या; कितना; आपका; आपकी तरफ़ से; ना; हो; जाएगा; जाएगी; चलेगा; चलेंगे; लगेगा; लगेंगे; लेंगे; लोगे
        लेगा; कर; करेंगे; करोगे; सकते; सकेंगे; सकता; पाएँगे; पाएगा; बनेगा; बन; बैठेगा; पड़ेगा; काम; बात; बता
        बताइए; बताओ; बोलिए; दीजिए; बताएँगे; चाहिए; चाहेंगे; सही; तैयार; कम; सबसे; आख़िरी; मिनिमम; गाड़ी; ले
        जाने; चल; लगा; कैसा; फिर; या नहीं; हिसाब"""
    ),
    subjects=[],
)
