from django.contrib import admin
from django.template.defaultfilters import linebreaksbr

from tenants.access import OWNERS
from tenants.admin.base import ReadOnlyAdmin, local_time, two_lines
from tenants.models import Change
from tenants.navigation import Place, Section


@admin.register(Change)
class ChangeAdmin(ReadOnlyAdmin):
    place = Place(
        Section.SETUP, "history", 2, "Who changed what", hint="Every change, with who and when."
    )
    viewers = OWNERS
    list_display = [local_time("at", "when"), "who", "about", "change"]
    list_display_links = None
    search_fields = ["who", "what", "kind", "subject"]
    list_filter = ["at"]

    def about(self, change: Change) -> str:
        return two_lines(change.subject, change.kind)

    def change(self, change: Change) -> str:
        return str(linebreaksbr(change.what, autoescape=True))
