from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from unfold.decorators import action

from knowledge.answering.records import Retrieved
from knowledge.chat.export import as_csv, as_jsonl
from knowledge.chat.readers import link_for
from knowledge.chat.turns import Turn
from knowledge.models import Invitation, Question
from ori.net.downloads import download
from tenants.accounts.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, TenantAdmin, local_time
from tenants.console.navigation import Place, Section


@admin.register(Invitation)
class InvitationAdmin(TenantAdmin):
    place = Place(
        Section.KNOWLEDGE,
        "person_add",
        50,
        hint="Send someone a link to ask a collection questions and check papers.",
    )
    list_display = ["name", "collection", "cap", "last_day", "is_active"]
    list_filter = ["is_active", "collection"]
    list_select_related = ["collection"]
    search_fields = ["name"]
    fields = ["name", "collection", "cap", "last_day", "is_active"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Whoever holds the link can read that person's conversations.
        return ["link"] if obj and self.may(request, self.editors, obj) else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*self.get_readonly_fields(request, obj), *self.fields]

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        self.message_user(request, f"Send {obj} this link: {link_for(obj)}")
        return super().response_add(request, obj, post_url_continue)

    @admin.display(description="Link to send them")
    def link(self, invitation: Invitation) -> str:
        return format_html('<code style="user-select: all">{}</code>', link_for(invitation))


@admin.register(Question)
class QuestionAdmin(ReadOnlyAdmin):
    place = Place(
        Section.KNOWLEDGE,
        "forum",
        60,
        hint="What readers asked, under pseudonyms, and what was found for them.",
    )
    ordering = ["-id"]
    list_display = [
        "__str__",
        local_time("asked_at"),
        "collection",
        "pseudonym",
        "answered",
        "answer_rating",
        "sources_rating",
    ]
    list_filter = ["collection", "refused", "answer_rating", "sources_rating"]
    list_select_related = ["collection"]
    search_fields = ["text", "=pseudonym"]
    fields = ["text", "asked_at", "pseudonym", "answer_rating", "sources_rating", "workings"]
    readonly_fields = ["workings"]
    actions = ["export_csv", "export_jsonl"]
    actions_list = ["export_all_csv", "export_all_jsonl"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.may(request, OWNERS, obj)

    @admin.display(boolean=True, ordering="refused")
    def answered(self, question: Question) -> bool | None:
        return None if question.reply is None else not question.refused

    @admin.display(description="Answer")
    def workings(self, question: Question) -> str:
        retrieved = [Retrieved.model_validate(each) for each in question.retrieved]
        context = {"reply": Turn.logged(question).reply, "retrieved": retrieved}
        return render_to_string("ask/workings.html", context)

    @admin.action(description="Export as CSV", permissions=["work"])
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Question]) -> HttpResponse:
        return download(as_csv(_in_order(queryset)), "questions.csv", "text/csv; charset=utf-8")

    @admin.action(description="Export as JSONL, with passages", permissions=["work"])
    def export_jsonl(self, request: HttpRequest, queryset: QuerySet[Question]) -> HttpResponse:
        return download(
            as_jsonl(_in_order(queryset)), "questions.jsonl", "application/jsonl; charset=utf-8"
        )

    @action(description="Export CSV", icon="download", permissions=["work"])
    def export_all_csv(self, request: HttpRequest) -> HttpResponse:
        return self.export_csv(request, self.exportable(request))

    @action(description="Export JSONL", icon="download", permissions=["work"])
    def export_all_jsonl(self, request: HttpRequest) -> HttpResponse:
        return self.export_jsonl(request, self.exportable(request))


def _in_order(questions: QuerySet[Question]) -> QuerySet[Question]:
    return questions.select_related("collection").order_by("id")
