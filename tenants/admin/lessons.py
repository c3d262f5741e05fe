from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextareaWidget

from ori.dialogue.readers.classifier import Topic
from tenants.accounts.access import OWNERS
from tenants.admin.base import TenantAdmin, local_time, two_lines
from tenants.console import corrections
from tenants.console.corrections import WordsField
from tenants.console.forms import TenantForm
from tenants.console.navigation import Place, Section
from tenants.models import Lesson


def _readings() -> list[tuple[str, Any]]:
    groups = [
        (question, [(f"{topic}:{label}", words) for label, words in corrections.answers(topic)])
        for topic, question in corrections.QUESTIONS.items()
    ]
    return [("", "Choose one"), *groups]


class LessonForm(TenantForm):
    text = WordsField(label="Words", widget=UnfoldAdminTextareaWidget({"rows": 3}))
    reading = forms.ChoiceField(
        label="Read them as",
        choices=_readings,
        widget=UnfoldAdminSelectWidget,
        help_text=corrections.ALWAYS_COUNTS,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["reading"] = f"{self.instance.topic}:{self.instance.label}"


@admin.register(Lesson)
class LessonAdmin(TenantAdmin):
    place = Place(
        Section.SETUP,
        "school",
        5,
        hint="How Ori should read your customers’ words. Press Correct on a call or a thread.",
    )
    editors = OWNERS
    form = LessonForm
    list_display = ["text", "read_as", "taught_by", local_time("taught_at")]
    search_fields = ["text"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        may_edit = obj is None or self.has_change_permission(request, obj)
        return ["text", "reading" if may_edit else "read_as"]

    @admin.display(ordering="topic")
    def read_as(self, lesson: Lesson) -> str:
        question = corrections.QUESTIONS[Topic(lesson.topic)]
        return two_lines(corrections.answer(lesson.topic, lesson.label), question)

    def save_model(self, request: HttpRequest, obj: Lesson, form: Any, change: bool) -> None:
        if not form.has_changed():
            return
        obj.topic, obj.label = form.cleaned_data["reading"].split(":")
        obj.taught_by, obj.taught_at = str(request.user), timezone.now()
        alike = Lesson.objects.filter(tenant=obj.tenant, topic=obj.topic, text=obj.text)
        if earlier := alike.exclude(pk=obj.pk).first():
            # They are still that customer's words.
            obj.source = obj.source or earlier.source
            self.log_deletions(request, [earlier])
            earlier.delete()
        super().save_model(request, obj, form, change)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Never the words: erasure could not find them here once the lesson was deleted."""
        reading = corrections.in_words(form.instance.topic, form.instance.label)
        edits = {"text": "Words edited.", "reading": f"Taught. {reading}"}
        changed = ["reading"] if add else form.changed_data
        return "\n".join(words for name, words in edits.items() if name in changed)
