"""A trace put into plain sentences. Each is written here and chosen by code, never by a model."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from django.template.defaultfilters import pluralize
from django.utils.text import capfirst

from calls.widget.traces import Deed, Maker, Search, Shown, Trace
from ori.language.spoken import say_list


class Topic(StrEnum):
    METHOD = "method"
    SOURCES = "sources"
    DATA = "data"
    MODEL = "model"
    CERTAINTY = "certainty"
    SHARING = "sharing"


DEEDS = {
    Deed.QUOTED: "Part of it is quoted from the business's documents for customers.",
    Deed.READ_CALENDAR: "Ori checked the business's calendar for open times.",
    Deed.BOOKED: "Your booking was saved in the business's calendar.",
    Deed.CANCELLED: "Your booking was cancelled in the business's calendar.",
    Deed.PASSED_ON: "What you told Ori was passed to the team.",
    Deed.ALERTED: "The team was alerted, with what you had told Ori.",
}
SHOWN = {
    Shown.MESSAGE: "your message",
    Shown.EARLIER: "up to three of your earlier questions",
    Shown.WITHOUT_NUMBERS: "your last few messages and details, with any phone number taken out",
    Shown.LINE: "Ori's written line and what the job is",
}
TELLS_THE_TEAM = {Deed.BOOKED, Deed.CANCELLED, Deed.PASSED_ON, Deed.ALERTED}


def summary(trace: Trace) -> dict[str, str]:
    return {
        "how": _joined([_making(trace), *(DEEDS[each] for each in trace.deeds)]),
        "data": _joined([f"{capfirst(_used(trace))}.", _model_input(trace), *_sent_out(trace)]),
    }


def explain(trace: Trace, topic: Topic) -> str:
    """Empty where the trace holds nothing on that topic."""
    return _joined(_TOPICS[topic](trace))


def _making(trace: Trace) -> str:
    search = trace.search
    if trace.maker is Maker.SETTINGS:
        return "Written in advance, and filled in from the business's own settings."
    if trace.maker is Maker.RECEPTIONIST and trace.model_sentences:
        return "The receptionist's rules chose what to ask. A language model reworded it."
    if trace.maker is Maker.RECEPTIONIST:
        return "The receptionist's rules chose this reply from lines written in advance."
    if search is None:
        return "A line written in advance."
    if not search.citations:
        return f"Ori searched {_collection_names(search)} and found no answer, so it did not guess."
    places = _count(len(search.citations), "passage")
    if not trace.model_sentences:
        return f"Quoted word for word from {places} in {_collection_names(search)}."
    written = (
        f"Written by a language model from {places} in {_collection_names(search)}, then checked."
    )
    return f"{written} The rest is quoted." if search.quotes else written


def _used(trace: Trace) -> str:
    looked_back = Shown.EARLIER in trace.model_saw or (trace.search and trace.search.rewritten)
    used = {
        "what you said aloud" if trace.voice else "this message": trace.used_message,
        "your earlier questions": looked_back,
        f"what you have given in this conversation ({', '.join(trace.details)})": trace.details,
    }
    parts = [part for part, is_used in used.items() if is_used]
    if not parts:
        return "nothing that you said"
    return f"only {parts[0]}" if len(parts) == 1 else say_list(parts, "and")


def _model_input(trace: Trace) -> str:
    if not trace.model_saw:
        return "No language model saw it." if trace.used_message else ""
    return (
        f"A language model was sent {say_list((SHOWN[each] for each in trace.model_saw), 'and')}."
    )


def _method(trace: Trace) -> Iterable[str]:
    if search := trace.search:
        if search.rewritten:
            yield f"Ori read your message as “{search.question}”"
        yield f"It weighed {_count(search.weighed, 'passage')} against your question."
    yield _making(trace)
    if trace.rules:
        names = say_list((f"“{rule.replace('_', ' ')}”" for rule in trace.rules), "then")
        yield f"The rule{pluralize(len(trace.rules), ' was,s were')} {names}."
    yield from (DEEDS[each] for each in trace.deeds)


def _sources(trace: Trace) -> Iterable[str]:
    if trace.citations:
        yield f"It came from {say_list((f'“{each.place}”' for each in trace.citations), 'and')}."
    else:
        yield _making(trace)
        yield from (DEEDS[each] for each in trace.deeds if each not in TELLS_THE_TEAM)


def _data(trace: Trace) -> Iterable[str]:
    yield f"Used for this answer: {_used(trace)}."
    yield from (f"{label.capitalize()}: “{value}”." for label, value in trace.details.items())
    if trace.voice:
        kept = "recorded" if trace.voice.recorded else "not recorded"
        yield f"Your speech was turned into text, and the sound was {kept}."
    yield _model_input(trace)


def _model(trace: Trace) -> Iterable[str]:
    yield "Ori is an automated assistant, so no person wrote this reply."
    if trace.model_sentences:
        yield "A language model worded it, and its words were checked before you saw them."
    else:
        yield "No language model wrote any of it."
    if trace.search:
        yield "Small models on Ori's own server ranked the passages."
    if trace.model_saw:
        yield _model_input(trace)
    if trace.model_refusals:
        yield f"The checks threw out {_count(trace.model_refusals, 'line')} of the model's."


def _certainty(trace: Trace) -> Iterable[str]:
    if trace.search and trace.citations:
        chance = min(trace.search.confidence, 0.99)
        yield f"Ori put the chance that these documents answer your question at {chance:.0%}."
        yield "That is an estimate, and it does not show that the documents are right or current."
    elif trace.search:
        yield "No passage was likely enough to answer your question, so Ori gave none."


def _sharing(trace: Trace) -> Iterable[str]:
    yield "This conversation is saved, and the business's staff can read it."
    yield from (DEEDS[each] for each in trace.deeds if each in TELLS_THE_TEAM)
    yield from _sent_out(trace)
    yield _model_input(trace)


def _sent_out(trace: Trace) -> Iterable[str]:
    if trace.search and trace.search.sent_out:
        yield "Your question went to the outside service that indexes the business's documents."
    if trace.voice and trace.voice.hosted:
        yield "The business uses an outside service for speech on its calls."


_TOPICS: dict[Topic, Callable[[Trace], Iterable[str]]] = {
    Topic.METHOD: _method,
    Topic.SOURCES: _sources,
    Topic.DATA: _data,
    Topic.MODEL: _model,
    Topic.CERTAINTY: _certainty,
    Topic.SHARING: _sharing,
}


def _collection_names(search: Search) -> str:
    return say_list((f"“{name}”" for name in search.collections), "and")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{pluralize(number)}"


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
