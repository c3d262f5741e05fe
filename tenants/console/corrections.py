"""What an owner can teach the learned reader, and the page on which they correct it."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ori.dialogue.readers.classifier import Lesson, Topic, classify, labels
from tenants.accounts import audit
from tenants.accounts.access import OWNERS
from tenants.business.lessons import lessons_of, teach
from tenants.console.pages import require, show
from tenants.models import TenantOwned
from tenants.models.lessons import LONGEST

ALWAYS_COUNTS = (
    "Plain danger words, such as “I smell gas”, and STOP always count, whatever you teach."
)

QUESTIONS = {
    Topic.REASON: "Why they got in touch",
    Topic.URGENCY: "How urgent it is",
    Topic.REMARK: "What kind of remark it is",
    Topic.OPTOUT: "Whether it is an opt-out",
    Topic.PROSPECT: "What a prospect’s reply amounts to",
}

ANSWERS = {
    Topic.REASON: {
        "job": "They want a job done",
        "quote": "They want a quote",
        "check_visit": "To check on a visit",
        "move_visit": "To move a visit",
        "cancel_visit": "To cancel a visit",
        "complaint": "To complain",
        "billing": "About a bill or a payment",
        "question": "To ask a question",
        "person": "To speak to a person",
        "message": "To leave a message",
        "supplier": "They are a supplier",
        "applicant": "They are looking for work",
        "solicitation": "They are selling something",
        "wrong_number": "A wrong number",
        "none": "These words give no reason",
    },
    Topic.URGENCY: {
        "routine": "Not urgent",
        "flood": "Urgent: flooding",
        "sewage": "Urgent: sewage",
        "outage": "Urgent: no heat, water or power",
        "pressing": "Urgent for another reason",
        "gas": "Danger: gas",
        "carbon_monoxide": "Danger: carbon monoxide",
        "fire": "Danger: fire or smoke",
        "electrical": "Danger: electricity",
        "medical": "Danger: someone is hurt or ill",
    },
    Topic.REMARK: {
        "yes": "Yes",
        "no": "No",
        "unsure": "They don’t know",
        "problem": "Describes the problem",
        "detail": "Gives a name, address or other detail",
        "instruction": "Gives an instruction for the visit",
        "book": "Wants to book",
        "another": "Wants a second booking",
        "check": "Wants to check on a visit",
        "move": "Wants to move a visit",
        "cancel": "Wants to cancel a visit",
        "soonest": "Wants the soonest time",
        "any_time": "Any time will do",
        "person": "Wants a person",
        "callback": "Wants a call back",
        "this_number": "Use the number they are on",
        "other_number": "Use another number",
        "same_address": "The same address as before",
        "ask_hours": "Asks about your hours",
        "keep": "Wants their visit left as it is",
        "has_quote": "Has had a quote from us",
        "ask_fee": "Asks about the call-out fee",
        "ask_price": "Asks about prices",
        "ask_area": "Asks where you go",
        "ask_services": "Asks what you do",
        "ask_duration": "Asks how long it takes",
        "ask_shut_off": "Asks how to shut something off",
        "ask_text_elsewhere": "Asks for texts to another number",
        "ask_robot": "Asks whether Ori is a robot",
        "ask_why": "Asks why Ori needs to know",
        "ask_other": "Asks something else",
        "repeat": "Wants that said again",
        "wait": "Wants Ori to wait",
        "greeting": "Hello",
        "thanks": "Thanks",
        "goodbye": "Goodbye",
        "give_up": "Gives up",
        "chatter": "Small talk, or not meant for Ori",
    },
    Topic.OPTOUT: {
        "ordinary": "An ordinary text",
        "stop": "An opt-out: they want no more texts",
        "unclear": "Perhaps an opt-out: ask a person",
        "auto_reply": "An automatic reply",
    },
    Topic.PROSPECT: {
        "agrees": "They agree",
        "wants_call": "They want a call",
        "curious": "They want to hear more",
        "question": "They have a question",
        "who": "They ask who this is",
        "objection": "They have an objection",
        "not_now": "Not now",
        "refusal": "They are not interested",
        "thanks": "Only thanks",
        "negotiation": "They want to haggle",
        "another_deal": "They propose a different deal",
        "billing": "About a bill or a payment",
        "complaint": "A complaint",
        "legal": "A legal matter",
        "personal": "A personal matter",
        "instructions": "They try to give Ori instructions",
        "off_topic": "About something else",
        "auto_reply": "An automatic reply",
    },
}


def answer(topic: str, label: str) -> str:
    """A lesson can outlive its label."""
    return ANSWERS[Topic(topic)].get(label, label.replace("_", " ").capitalize())


def answers(topic: Topic) -> list[tuple[str, str]]:
    """Each label that the reader has examples of, and its wording."""
    known = labels(topic)
    in_order = dict.fromkeys([*ANSWERS[topic], *known])
    return [(label, answer(topic, label)) for label in in_order if label in known]


def in_words(topic: str, label: str) -> str:
    return f"{QUESTIONS[Topic(topic)]} → {answer(topic, label)}"


# Below this nothing is preselected, so that confirming Ori's guess counts as a change.
SURE = 0.7
SPOKEN = (Topic.REASON, Topic.URGENCY, Topic.REMARK)


class WordsField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        advice = (
            "Trim off names, addresses and numbers, and keep the part that carries the meaning."
        )
        super().__init__(max_length=LONGEST, help_text=advice, **options)

    def to_python(self, value: Any) -> str:
        return " ".join(str(value or "").split())


class CorrectionForm(forms.Form):
    text = WordsField(label="Their words", widget=forms.Textarea({"rows": 3}))

    def __init__(self, data: Any, words: str, topics: Sequence[Topic]) -> None:
        super().__init__(data, initial={"text": words})
        self.words = words
        self.topics = [topic for topic in topics if answers(topic)]
        for topic in self.topics:
            self.fields[topic] = forms.ChoiceField(
                label=QUESTIONS[topic],
                choices=[("", "Leave as it is"), *answers(topic)],
                required=False,
                # A change is judged against what the page showed, whatever was taught since.
                show_hidden_initial=True,
            )

    def show_readings(self, lessons: Sequence[Lesson]) -> None:
        for topic in self.topics:
            odds, field = classify(topic, self.words, lessons), self[topic]
            field.initial, best = odds.sure(SURE), answer(topic, odds.best)
            now = "Ori reads it now as" if field.initial else "Ori is not sure. Its best guess"
            field.help_text = f"{now}: {best}."
            if topic is Topic.REMARK:
                field.help_text += " This counts when it is said mid-conversation."

    def corrections(self) -> list[Lesson]:
        given = self.cleaned_data
        changed = (topic for topic in self.topics if topic in self.changed_data and given[topic])
        return [Lesson(topic, given["text"], given[topic]) for topic in changed]


def correct(
    request: HttpRequest, said: TenantOwned, words: str, topics: Sequence[Topic], *, back: str
) -> HttpResponse:
    user = require(request, OWNERS, said.tenant)
    form = CorrectionForm(request.POST if request.method == "POST" else None, words, topics)
    if not form.is_valid():
        form.show_readings(lessons_of(said.tenant))
        context = {"form": form, "back": back, "always_counts": ALWAYS_COUNTS}
        return show(request, "correct", "Correct a reading", tenant=said.tenant, **context)
    if corrections := form.corrections():
        with transaction.atomic():
            for each in corrections:
                what = f"Taught. {in_words(each.topic, each.label)}"
                audit.record(teach(said, each, by=user), what, by=user)
        messages.success(request, "Ori will read words like these your way from now on.")
    else:
        messages.info(request, "You changed no reading, so nothing was saved.")
    return redirect(back)
