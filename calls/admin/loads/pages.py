"""What the freight pages share: importing a file."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from unfold.decorators import action

from calls.admin.loads.forms import ImportForm
from calls.loads.importing import Report
from calls.loads.sheets import Layout, read_sheet
from ori.files.spreadsheets import MAX_MB, Unreadable
from tenants.accounts.access import is_operator, tenant_ids
from tenants.admin.base import TenantAdmin
from tenants.console.pages import form_page
from tenants.models import Tenant

MOST_PROBLEMS_SHOWN = 50


class FreightAdmin(TenantAdmin):
    actions_list = ["import_file"]
    layout: Layout
    importer: Callable[..., Report]

    @action(description="Import", permissions=["add"], icon="upload_file", url_path="import")
    def import_file(self, request: HttpRequest) -> HttpResponse:
        businesses = Tenant.objects.all()
        if not is_operator(request.user):
            businesses = businesses.filter(pk__in=tenant_ids(request.user, self.editors))
        form = ImportForm(request.POST or None, request.FILES or None, businesses=businesses)
        form.fields["file"].help_text = self.layout.describe()
        if not self.layout.has_dates:
            del form.fields["day_first"]
        problems: list[str] = []
        if form.is_valid():
            try:
                problems = self._import(request, **form.cleaned_data)
            except Unreadable as error:
                form.add_error("file", f"This file cannot be imported: {error}.")
            else:
                if not problems:
                    return redirect(f"admin:calls_{self.opts.model_name}_changelist")
        title = f"Import {self.opts.verbose_name_plural}"
        return form_page(self, request, form, title=title, button="Import", problems=problems)

    def _import(
        self, request: HttpRequest, *, tenant: Tenant, file: Any, day_first: bool | None = None
    ) -> list[str]:
        sheet = read_sheet(file.read(MAX_MB * 2**20 + 1), self.layout, day_first=day_first)
        report = self.importer(tenant, sheet, source=file.name, now=timezone.now())
        summary = f"Added {report.added}. Already here: {report.known}."
        if sheet.unused_columns:
            summary += f" Columns not used: {', '.join(sheet.unused_columns[:20])}."
        if report.problems:
            summary += f" Lines to put right and import again: {len(report.problems)}."
        (messages.warning if report.problems else messages.success)(request, summary)
        return report.problems[:MOST_PROBLEMS_SHOWN]
