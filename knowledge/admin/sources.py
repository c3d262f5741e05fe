from pathlib import Path
from typing import Any

from django import forms
from django.contrib import admin
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from unfold.widgets import UnfoldAdminTextInputWidget

from knowledge.admin.mixins import DeletesSingly, LiveProgress, progress_bar
from knowledge.ingestion import sources
from knowledge.models import Source
from knowledge.reading.formats import MAX_FILE_MB, MAX_NAME, READERS, check_file, suffix_of
from ori.files.plaintext import Unreadable
from tenants.accounts.access import is_operator
from tenants.admin.base import Fieldsets, TenantAdmin, local_time
from tenants.console.forms import TenantForm, reachable
from tenants.console.navigation import Notice, Place, Section

OPTIONS = ["resync_hours", "pattern", "max_pages"]


class FilesInput(forms.FileInput):
    allow_multiple_selected = True

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        # Unfold's script writes the chosen name into a text input that it expects to find here.
        return format_html('{}<input type="text" hidden>', super().render(*args, **kwargs))


class FilesField(forms.Field):
    widget = FilesInput({"accept": ",".join(READERS), "class": "knowledge-files"})


class AddSourceForm(TenantForm):
    may_name_a_path = False

    files_to_read = FilesField(
        label="Files",
        required=False,
        help_text=f"PDF, Word, HTML, Markdown, text, YAML, JSONL or CSV. {MAX_FILE_MB} MB each.",
    )
    address = forms.CharField(
        required=False,
        max_length=MAX_NAME,
        widget=UnfoldAdminTextInputWidget({"placeholder": "https://example.com/help/"}),
        help_text="A sitemap, or the page to start from. Staff may give a folder on the server.",
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address.startswith("/") and self.may_name_a_path:
            if not Path(address).exists():
                raise forms.ValidationError("The server has no such file or folder.")
        elif address:
            reachable(address)
        return address

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        self.accepted: list[UploadedFile[Any]] = []
        self.refused: list[str] = []
        for file in given.get("files_to_read") or []:
            try:
                check_file(suffix_of(file.name), file.size)
                self.accepted.append(file)
            except Unreadable as problem:
                self.refused.append(f"{file.name}: {problem}")
        if not (self.accepted or given.get("address") or self.errors):
            self.add_error("files_to_read", self.refused or "Choose files or enter an address.")
        return given


@admin.register(Source)
class SourceAdmin(LiveProgress, DeletesSingly, TenantAdmin):
    place = Place(
        Section.KNOWLEDGE,
        "upload_file",
        20,
        "Uploads and sites",
        hint="Upload files, or name a site, for a collection to read.",
    )
    list_display = ["location", "collection", "progress", local_time("synced_at", "last read")]
    list_filter = ["collection", "kind", "status"]
    list_select_related = ["collection"]
    search_fields = ["location"]
    actions = ["read_again"]

    def get_fieldsets(self, request: HttpRequest, obj: Source | None = None) -> Fieldsets:
        if obj is None:
            return [
                (None, {"fields": ["tenant", "collection", "files_to_read"]}),
                ("Or a site", {"fields": ["address", *OPTIONS]}),
            ]
        options = [] if obj.kind == Source.Kind.UPLOAD else OPTIONS
        return [(None, {"fields": ["collection", "location", "progress", "messages", *options]})]

    def get_readonly_fields(self, request: HttpRequest, obj: Source | None = None) -> list[str]:
        if obj is None:
            return []
        # A wider pattern would open more of the server's disk than the operator chose to.
        is_locked = obj.kind == Source.Kind.PATH and not is_operator(request.user)
        return ["collection", "location", "progress", "messages", *["pattern"] * is_locked]

    def get_form(self, request: HttpRequest, obj: Source | None = None, **kwargs: Any) -> Any:
        if obj is not None:
            return super().get_form(request, obj, **kwargs)
        form = super().get_form(request, obj, form=AddSourceForm, **kwargs)
        form.may_name_a_path = is_operator(request.user)
        return form

    def progress(self, source: Source) -> str:
        if source.status in {Source.Status.QUEUED, Source.Status.READING}:
            return progress_bar(source, source.get_status_display(), (source.done, source.total))
        more = f" (and {len(source.problems) - 1} more)" if source.problems[1:] else ""
        return progress_bar(source, ". ".join([source.summary, *source.problems[:1]]) + more)

    def messages(self, source: Source) -> str:
        return format_html_join("", "<p>{}</p>", ([each] for each in source.problems)) or "None"

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        return [
            Notice(
                f"Could not read {source.problems[0]}",
                reverse("admin:knowledge_source_change", args=[source.pk]),
            )
            for source in Source.objects.filter(status=Source.Status.FAILED)[:5]
        ]

    def save_model(self, request: HttpRequest, obj: Source, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)
            return
        added = [sources.add_upload(obj.collection, file) for file in form.accepted]
        if address := form.cleaned_data["address"]:
            options = {name: form.cleaned_data[name] for name in OPTIONS}
            added.append(sources.add_source(obj.collection, address, **options))
        for source in added:
            sources.queue(source)
        for refusal in form.refused:
            self.message_user(request, refusal, "error")
        # The admin logs and links to one row, however many the form made.
        obj.pk = added[0].pk
        obj.refresh_from_db()

    def delete_model(self, request: HttpRequest, obj: Source) -> None:
        sources.remove_source(obj)

    @admin.action(description="Read again now", permissions=["change"])
    def read_again(self, request: HttpRequest, rows: QuerySet[Source]) -> None:
        for source in rows:
            sources.queue(source)
