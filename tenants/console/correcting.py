"""The page on which an owner corrects how Ori read one thing that a customer said."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ori.dialogue.readers.classifier import Lesson, Topic, classify
from tenants import audit
from tenants.access import OWNERS
from tenants.console import readings
from tenants.console.pages import require, show
from tenants.lessons import lessons_of, teach
from tenants.models import TenantOwned
from tenants.models.lessons import LONGEST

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
        self.topics = [topic for topic in topics if readings.answers(topic)]
        for topic in self.topics:
            self.fields[topic] = forms.ChoiceField(
                label=readings.QUESTIONS[topic],
                choices=[("", "Leave as it is"), *readings.answers(topic)],
                required=False,
                # A change is judged against what the page showed, whatever was taught since.
                show_hidden_initial=True,
            )

    def show_readings(self, lessons: Sequence[Lesson]) -> None:
        for topic in self.topics:
            odds, field = classify(topic, self.words, lessons), self[topic]
            field.initial, best = odds.sure(SURE), readings.answer(topic, odds.best)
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
        context = {"form": form, "back": back, "always_counts": readings.ALWAYS_COUNTS}
        return show(request, "correct", "Correct a reading", tenant=said.tenant, **context)
    if corrections := form.corrections():
        with transaction.atomic():
            for each in corrections:
                what = f"Taught. {readings.in_words(each.topic, each.label)}"
                audit.record(teach(said, each, by=user), what, by=user)
        messages.success(request, "Ori will read words like these your way from now on.")
    else:
        messages.info(request, "You changed no reading, so nothing was saved.")
    return redirect(back)
