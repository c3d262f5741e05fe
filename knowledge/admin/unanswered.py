from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import reverse

from knowledge.answering.customers.teaching import grouped, teach
from knowledge.answering.customers.wording import MAX_CHARACTERS, UNSPEAKABLE
from knowledge.models import Unanswered
from knowledge.reading.draft import MAX_HEADING
from knowledge.retrieval.postings import words
from ori.files.plaintext import tidy
from tenants.admin.base import ReadOnlyAdmin
from tenants.console.navigation import Notice, Place, Section
from tenants.models import Tenant

# Each is compared with every group before it.
NEWEST = 300


class AnswerForm(forms.Form):
    question = forms.CharField(max_length=MAX_HEADING - 1)
    answer = forms.CharField(max_length=MAX_CHARACTERS)

    def clean(self) -> None:
        if any(not words(text) for text in self.cleaned_data.values()):
            raise forms.ValidationError("Write both the question and its answer in words.")
        if UNSPEAKABLE.search(self.cleaned_data.get("answer", "")):
            raise forms.ValidationError(
                "Ori reads the answer aloud, so leave out links and markup."
            )


@admin.register(Unanswered)
class UnansweredAdmin(ReadOnlyAdmin):
    ordering = ["pk"]
    place = Place(
        Section.KNOWLEDGE,
        "help",
        15,
        title="Unanswered",
        hint="What customers asked and your documents do not say. Type an answer to teach it.",
    )
    fields = ["text", "asked_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Unanswered]:
        return super().get_queryset(request).filter(answer=None)

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        count = self.get_queryset(request).count()
        text = f"{count} question{pluralize(count)} that Ori could not answer"
        return [Notice(text, reverse("admin:knowledge_unanswered_changelist"))] if count else []

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if request.method == "POST" and self._act(request):
            return redirect(request.path)
        ticked = request.POST.getlist("wording")
        cards = [
            {
                "group": group,
                "may_teach": self.may(request, self.editors, group.askings[0]),
                "typed": request.POST if any(str(x.pk) in ticked for x in group.askings) else {},
            }
            for group in grouped(self.get_queryset(request)[:NEWEST])
        ]
        context = self.admin_site.each_context(request) | {
            "title": "Unanswered questions",
            "opts": self.opts,
            "hint": self.place.hint,
            "cards": cards,
            "longest": MAX_CHARACTERS,
            "has_several": Tenant.objects.count() > 1,
        }
        return TemplateResponse(request, "admin/knowledge/unanswered.html", context)

    def _act(self, request: HttpRequest) -> bool:
        ids = [each for each in request.POST.getlist("wording") if each.isdecimal()]
        ticked = list(self.get_queryset(request).filter(pk__in=ids))
        if not self.may(request, self.editors, ticked[0] if ticked else None):
            raise PermissionDenied
        if not ticked:
            messages.error(request, "Tick at least one wording.")
            return False
        tenant, texts = ticked[0].tenant, {tuple(words(each.text)) for each in ticked}
        waiting = self.get_queryset(request).filter(tenant=tenant)
        askings = [each for each in waiting if tuple(words(each.text)) in texts]
        if "dismiss" in request.POST:
            waiting.filter(pk__in=[each.pk for each in askings]).delete()
            return True
        form = AnswerForm(request.POST)
        if not form.is_valid():
            for field, errors in form.errors.items():
                name = f"The {field}: " if field in form.fields else ""
                messages.error(request, f"{name}{errors[0]}")
            return False
        question, answer = (tidy(form.cleaned_data[name]) for name in ("question", "answer"))
        teach(tenant, question, answer, askings)
        messages.success(request, "Taught. Ori now gives that answer by phone, text and chat.")
        return True
