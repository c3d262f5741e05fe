"""Adds importing to the list of customers. It is here since a list may hold opt-outs."""

from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from unfold.decorators import action
from unfold.widgets import UnfoldAdminFileFieldWidget

from ori.files.spreadsheets import MAX_MB, Unreadable
from ori.net.downloads import download
from outreach.customer_lists import asking
from outreach.customer_lists.importing import Plan, Result, import_customers
from outreach.customer_lists.reading import CustomerList, read_customers
from tenants.accounts import audit
from tenants.admin import contacts
from tenants.admin.streets import BusinessForm
from tenants.console.pages import admin_page, form_page, posted
from tenants.models import Contact, Tenant

# The file waits in Redis while its preview is read.
KEPT_S = 30 * 60
ROWS_SHOWN = 200
LEAD = (
    "Use a spreadsheet with a header, or an export from Google or Outlook contacts, a phone, "
    "Jobber, Housecall Pro or QuickBooks. You will see what becomes of each row before anything "
    "is saved. Nobody is texted, and nothing on file is replaced."
)
GROUPS = {
    Result.SKIPPED: "Skipped",
    Result.COMPLETED: "Matched, with details to add",
    Result.NEW: "New",
    Result.MATCHED: "Matched, with nothing to add",
}


class UploadForm(BusinessForm):
    file = forms.FileField(
        widget=UnfoldAdminFileFieldWidget({"accept": ".csv,.tsv,.txt,.xlsx,.vcf,.vcard"}),
        help_text=f"CSV, XLSX or vCard, up to {MAX_MB} MB.",
    )


admin.site.unregister(Contact)


@admin.register(Contact)
class ContactAdmin(contacts.ContactAdmin):
    actions_list = ["import_file"]

    @action(description="Import customers", icon="upload", permissions=["add"], url_path="import")
    def import_file(self, request: HttpRequest) -> HttpResponse:
        business = self.formfield_for_dbfield(Contact._meta.get_field("tenant"), request)
        if "upload" in request.POST:
            return self._decide(request, BusinessForm(business, request.POST))
        form = UploadForm(business, posted(request), request.FILES or None)
        if form.is_valid():
            tenant, file = form.cleaned_data["tenant"], form.cleaned_data["file"]
            try:
                listed = read_customers(file.read(MAX_MB * 2**20 + 1), region=tenant.region)
            except Unreadable as problem:
                form.add_error("file", f"Nothing was imported: {problem}.")
            else:
                upload = uuid4().hex
                cache.set(_key(request, tenant, upload), (file.name, listed), KEPT_S)
                return self._preview(request, tenant, upload, file.name, listed)
        return form_page(self, request, form, title="Import customers", lead=LEAD, button="Preview")

    def _decide(self, request: HttpRequest, form: BusinessForm) -> HttpResponse:
        upload, verb = request.POST["upload"], request.POST.get("verb")
        tenant = form.cleaned_data["tenant"] if form.is_valid() else None
        if not (tenant and (kept := cache.get(key := _key(request, tenant, upload)))):
            messages.warning(
                request, "That preview has been used or has expired. Choose the file again."
            )
            return redirect(request.path)
        name, listed = kept
        answers = asking.from_form(request.POST, listed.questions)
        if verb == "download":
            rows = Plan(tenant, listed, answers).as_csv()
            return download(rows, "customers-preview.csv", "text/csv; charset=utf-8")
        if verb == "import" and len(answers) == len(listed.questions):
            now = timezone.now()
            plan = import_customers(tenant, listed, answers, source=name, now=now)
            audit.record(tenant, f"Imported customers: {plan}", by=request.user)
            messages.success(request, f"Imported {name}: {plan}")
        elif verb != "cancel":
            return self._preview(request, tenant, upload, name, listed)
        cache.delete(key)
        return redirect("admin:tenants_contact_changelist")

    def _preview(
        self, request: HttpRequest, tenant: Tenant, upload: str, name: str, listed: CustomerList
    ) -> HttpResponse:
        answers = asking.from_form(request.POST, listed.questions)
        plan = Plan(tenant, listed, answers)
        # Rows with something to say come first, as a long list is cut short.
        in_order = sorted(plan.verdicts, key=lambda each: not each.remarks)
        groups = [
            (title, count, [each for each in in_order if each.result is result][:ROWS_SHOWN])
            for result, title in GROUPS.items()
            if (count := plan.counts[result])
        ]
        return admin_page(
            self,
            request,
            "admin/outreach/customer_import.html",
            title="Import customers",
            tenant=tenant,
            upload=upload,
            name=name,
            plan=plan,
            questions=asking.for_page(listed.questions, answers),
            groups=groups,
            unused=listed.unused_columns,
            is_unanswered=request.POST.get("verb") == "import",
        )


def _key(request: HttpRequest, tenant: Tenant, upload: str) -> str:
    return f"customer-list:{tenant.pk}:{request.user.pk}:{upload[:32].encode().hex()}"
