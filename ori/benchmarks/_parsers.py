"""Each reader and parser of strangers' text, with a sample of what it usually gets."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from django.utils.module_loading import import_string

from ori.booking.business import Service
from ori.dialogue.hinglish.remarks import hear_remarks, hear_stop, hear_verdict
from ori.dialogue.hinglish.terms import hear_advance, hear_charge
from ori.dialogue.readers.clauses import clauses_of
from ori.dialogue.readers.consent import hear_consent
from ori.dialogue.readers.jobs import judge
from ori.dialogue.readers.optout import hear_optout
from ori.dialogue.readers.urgency import hear_concern
from ori.files import spreadsheets
from ori.files.plaintext import Unreadable
from ori.language import gate, gsm7, hinglish, spelling
from ori.language.hinglish import signs, terms
from ori.language.hinglish.clauses import Term
from ori.language.names import parsing
from ori.language.phones import find_phone
from ori.language.places import addresses
from ori.language.when import hear_when

NOW = datetime(2027, 3, 1, 9, 30, tzinfo=UTC)
SERVICES = [Service("Leaks", ("leak", "pipe"))]
# In characters. Ten times an utterance is the most that one turn of texts is read for.
UTTERANCE, FILE = 200, 6000
# Markup that is nested too deeply ends its confined reading, and the file is refused for that.
REFUSALS = (Unreadable, RecursionError)

CALLER = "Yes, it's Dana Reyes at 42 Maple Avenue, 416 555 0142. My sink leaks; is Friday at 3 ok? "
TRUCKER = "Haan ji, sawa lakh lagega, toll alag, bees hazaar advance. कल दो बजे फोन करना। "
PROSE = (
    "Hume holds that reason is inert. But promises bind us, because they raise hopes (Ross 1930). "
    "Therefore it is wrong to break them.\n\n"
)


@dataclass(frozen=True)
class Parser:
    read: Callable[[str], object]
    # Repeated to the size wanted, after the opening. Each # becomes a new number.
    usual: str
    size: int = UTTERANCE
    opening: str = ""


def _source(suffix: str, text: str) -> object:
    with suppress(*REFUSALS):
        found = import_string("knowledge.reading.formats.parse")("a", text.encode(), suffix)
        chunk = import_string("knowledge.reading.chunking.chunk")
        return [chunk(each) for each in found if not isinstance(each, Unreadable)]
    return None


def _paper(suffix: str, text: str) -> object:
    with suppress(*REFUSALS):
        return import_string("referee.drafts.reading.parse")(text.encode(), f"a{suffix}")
    return None


def _claims(text: str) -> object:
    return import_string("referee.claims.split_claims")(text)


def _spreadsheet(text: str) -> object:
    with suppress(Unreadable):
        table = spreadsheets.parse(text.encode(), {"name": ["name"], "day": ["day"]}, ["name"])
        return [spreadsheets.read_date(row.cells["day"], day_first=True) for row in table.rows]
    return None


def _scenarios(text: str) -> object:
    with suppress(import_string("calls.simulation.scenario.ScenarioError")):
        return import_string("calls.simulation.scenario.parse_scenarios")(text, "a")
    return None


def _terms(text: str) -> object:
    charge, advance = hear_charge(text, Term.TOLLS, asked=True), hear_advance(text, asked=True)
    return charge, advance, terms.hear_callback(text, NOW), terms.states_a_condition(text)


def _signs(text: str) -> object:
    return signs.hear_signs(text), hear_remarks(text), hear_stop(text), hear_verdict(text)


PARSERS = {
    "consent": Parser(hear_consent, "Yes please, that is right. "),
    "when": Parser(partial(hear_when, now=NOW), CALLER),
    "phone": Parser(find_phone, CALLER),
    "urgency": Parser(hear_concern, CALLER),
    "optout": Parser(hear_optout, "Please don't stop by before ten, and text me. "),
    "name": Parser(partial(parsing.find_name, asked=True), CALLER),
    "address": Parser(partial(addresses.find_address, asked=True, towns=["Toronto"]), CALLER),
    "job": Parser(lambda text: judge(text, SERVICES), CALLER),
    "clauses": Parser(clauses_of, CALLER),
    "spelling": Parser(
        lambda text: (spelling.hear_letters(text), spelling.hear_letter_words(text)),
        "D as in delta, A, double N. ",
    ),
    "segments": Parser(lambda text: gsm7.segments(gsm7.cleaned(text)), CALLER),
    "rate": Parser(hinglish.hear_rate, TRUCKER),
    "signs": Parser(_signs, TRUCKER),
    "terms": Parser(_terms, TRUCKER),
    "pronounce": Parser(hinglish.pronounce, TRUCKER),
    "gate": Parser(
        partial(gate.check, allow=["$90", "Friday"]), "It is ninety dollars on Friday. "
    ),
    "sentences": Parser(lambda text: gate.SentenceBuffer().feed(text), CALLER),
    "spreadsheet": Parser(_spreadsheet, 'Dana #,25/03/2027,"a, b"\n', FILE, "name,day,note\n"),
    "source.txt": Parser(partial(_source, ".txt"), f"Promises\n\n{PROSE}", FILE),
    "source.md": Parser(partial(_source, ".md"), f"Promises\n---\n\n- *a*\n\n{PROSE}", FILE),
    "source.html": Parser(partial(_source, ".html"), f"<h2>Part #</h2><p>{PROSE}</p>", FILE),
    "source.yaml": Parser(
        partial(_source, ".yaml"), "- q: Open on day #?\n  a: Yes, till six.\n", FILE
    ),
    "source.csv": Parser(partial(_source, ".csv"), f'#,"{PROSE}"\n', FILE, "id,text\n"),
    "source.jsonl": Parser(
        partial(_source, ".jsonl"), '{"id": #, "text": "We open at 8."}\n', FILE
    ),
    "paper.txt": Parser(partial(_paper, ".txt"), PROSE, FILE),
    "paper.md": Parser(
        partial(_paper, ".md"), f"So $p$ [@ross1930].[^#] {PROSE}[^#]: See.\n\n", FILE
    ),
    "paper.tex": Parser(partial(_paper, ".tex"), f"So $p$ \\cite{{ross1930}}. {PROSE}", FILE),
    "claims": Parser(_claims, PROSE, 2000),
    "scenarios": Parser(_scenarios, "- name: Call #\n  opening: My sink leaks\n", FILE),
}
