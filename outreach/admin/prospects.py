"""Prospects, and the two ways to get them: a spreadsheet and Google Places."""

from typing import Any
from uuid import uuid4

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.postgres.expressions import ArraySubquery
from django.core.cache import cache
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from unfold.decorators import action, display
from unfold.widgets import UnfoldAdminFileFieldWidget, UnfoldAdminSelectWidget

from ori.files.spreadsheets import MAX_MB, Unreadable
from outreach.campaigns.importing import Report, import_list
from outreach.campaigns.pacing import discard
from outreach.campaigns.pitches import draft_again, enrol
from outreach.campaigns.prospecting import ADDED, queue_search
from outreach.compliance.consent import consent_for, in_force, is_enough
from outreach.customer_lists import asking
from outreach.models import Campaign, Line, Pitch, PlaceSearch, Prospect, Suppression
from tenants.admin.base import TenantAdmin, local_time
from tenants.admin.streets import BusinessForm
from tenants.console.forms import TenantForm
from tenants.console.navigation import Place, Section
from tenants.console.pages import admin_page
from tenants.models import Tenant

LINES_SHOWN = 200
# A file waits in Redis while its doubtful columns are asked about.
KEPT_S = 30 * 60


class OwnsPitches:
    """Deleting one takes its pitches with it, which have no page to grant permission on."""

    pitch_field: str

    class Media:
        css = {"all": ["outreach/campaigns.css"]}

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, type(obj).objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        ids = list(queryset.values_list("pk", flat=True))
        discard(Pitch.objects.filter(**{f"{self.pitch_field}__in": ids}))
        queryset.delete()


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Spreadsheet",
        widget=UnfoldAdminFileFieldWidget({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text=f"CSV or XLSX, up to {MAX_MB} MB.",
    )
    campaign: "forms.ModelChoiceField[Campaign]" = forms.ModelChoiceField(
        None,
        required=False,
        label="Add them to a campaign",
        widget=UnfoldAdminSelectWidget,
        help_text="Their texts are drafted. Nothing is sent until you approve it.",
    )

    def __init__(self, business: forms.Field, *args: Any) -> None:
        super().__init__(*args)
        self.fields = {"tenant": business, **self.fields}
        self.fields["campaign"].queryset = Campaign.objects.all()  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        campaign, tenant = self.cleaned_data.get("campaign"), self.cleaned_data.get("tenant")
        if campaign and tenant and campaign.tenant_id != tenant.pk:
            self.add_error("campaign", "That belongs to another business.")
        return self.cleaned_data


@admin.register(Prospect)
class ProspectAdmin(OwnsPitches, TenantAdmin):
    place = Place(
        Section.CAMPAIGNS,
        "person_search",
        60,
        hint="Import a spreadsheet of businesses to reach, or search Google Places.",
    )
    pitch_field = "prospect"
    list_display = ["__str__", "name", "number", "city", "consent", "line_type", "stage"]
    list_filter = ["pitches__stage", "pitches__campaign"]
    search_fields = ["business", "name", "number", "city", "trade"]
    fields = [
        ("business", "name"),
        ("number", "website"),
        ("trade", "city"),
        ("rating", "reviews"),
        "about",
        "source",
        "evidence",
    ]
    readonly_fields = ["source", "evidence"]
    actions_list = ["import_file", "search_places"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Prospect]:
        same = {"tenant": OuterRef("tenant"), "number": OuterRef("number")}
        lines = Line.objects.filter(**same)
        latest = Pitch.objects.filter(prospect=OuterRef("pk")).order_by("-pk")
        rows: QuerySet[Prospect] = super().get_queryset(request)
        return rows.annotate(
            opted_out=Exists(Suppression.objects.filter(**same)),
            bases=ArraySubquery(in_force(timezone.now()).filter(**same).values("basis")),
            line_kind=Subquery(lines.values("kind")[:1]),
            line_approved=Exists(lines.exclude(approved_at=None)),
            latest_stage=Subquery(latest.values("stage")[:1]),
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        # Another number is another prospect, with its own consent and its own thread.
        return [*self.readonly_fields, "number"] if obj else self.readonly_fields

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        actions: dict[str, Any] = super().get_actions(request)
        if self.has_change_permission(request):
            for campaign in Campaign.objects.all():
                name, label = f"enrol_{campaign.pk}", f"Add to {campaign}".replace("%", "%%")
                actions[name] = (_enrolling(campaign), name, label)
        return actions

    @display(label={"Opted out": "danger", "None": "warning"})
    def consent(self, prospect: Any) -> str:
        if prospect.opted_out:
            return "Opted out"
        bases = (basis for basis in prospect.bases if is_enough(basis, prospect.number))
        return str(next(bases, "none").capitalize())

    @display(description="Evidence of consent")
    def evidence(self, prospect: Prospect) -> str:
        consent = prospect.pk and consent_for(prospect.tenant, prospect.number, timezone.now())
        return consent.evidence if consent else "None on record. Add it under Consents."

    def line_type(self, prospect: Any) -> str:
        kind = Line.Kind(prospect.line_kind or Line.Kind.UNKNOWN)
        return f"{kind.label}, approved" if prospect.line_approved else str(kind.label)

    def stage(self, prospect: Any) -> str:
        return str(Pitch.Stage(prospect.latest_stage).label) if prospect.latest_stage else "-"

    def save_model(self, request: HttpRequest, obj: Prospect, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.has_changed():
            draft_again(obj.pitches.all())

    @action(description="Import a spreadsheet", icon="upload", permissions=["add"])
    def import_file(self, request: HttpRequest) -> HttpResponse:
        business = self.formfield_for_dbfield(Prospect._meta.get_field("tenant"), request)
        if "upload" in request.POST:
            return self._answer(request, business)
        sent = (request.POST, request.FILES) if request.method == "POST" else ()
        form = ImportForm(business, *sent)
        if form.is_valid():
            tenant, file, campaign = (form.cleaned_data[key] for key in form.fields)
            data = file.read(MAX_MB * 2**20 + 1)
            try:
                report = import_list(tenant, file.name, data, now=timezone.now())
            except Unreadable as problem:
                form.add_error("file", f"Nothing was imported: {problem}.")
            else:
                upload = uuid4().hex if report.questions else ""
                if upload:
                    kept = file.name, data, campaign and campaign.pk, report.questions
                    cache.set(_key(request, tenant, upload), kept, KEPT_S)
                return self._imported(request, form, report, campaign, tenant=tenant, upload=upload)
        return self._import_page(request, form)

    def _answer(self, request: HttpRequest, business: Any) -> HttpResponse:
        """Imports the file again, now that its doubtful columns are explained."""
        form = BusinessForm(business, request.POST)
        tenant = form.cleaned_data["tenant"] if form.is_valid() else None
        if not (
            tenant and (kept := cache.get(key := _key(request, tenant, request.POST["upload"])))
        ):
            messages.warning(request, "That question has expired. Choose the file again.")
            return redirect(request.path)
        name, data, campaign_id, questions = kept
        answers = asking.from_form(request.POST, questions)
        report = import_list(tenant, name, data, now=timezone.now(), answers=answers)
        cache.delete(key)
        campaign = Campaign.objects.filter(pk=campaign_id).first()
        return self._imported(request, ImportForm(business), report, campaign)

    def _imported(
        self,
        request: HttpRequest,
        form: ImportForm,
        report: Report,
        campaign: Campaign | None,
        **more: Any,
    ) -> HttpResponse:
        if campaign:
            enrol(campaign, report.prospects)
        more |= {"questions": asking.for_page(report.questions, {}), "shown": f":{LINES_SHOWN}"}
        return self._import_page(request, form, report=report, campaign=campaign, **more)

    def _import_page(self, request: HttpRequest, form: ImportForm, **more: Any) -> HttpResponse:
        template = "admin/outreach/campaigns/import.html"
        return admin_page(self, request, template, form=form, title="Import prospects", **more)

    @action(description="Search Google Places", icon="travel_explore", permissions=["add"])
    def search_places(self, request: HttpRequest) -> HttpResponse:
        return redirect("admin:outreach_placesearch_add")


def _key(request: HttpRequest, tenant: Tenant, upload: str) -> str:
    return f"prospect-list:{tenant.pk}:{request.user.pk}:{upload[:32].encode().hex()}"


def _enrolling(campaign: Campaign) -> Any:
    def add(model_admin: Any, request: HttpRequest, prospects: QuerySet[Prospect]) -> HttpResponse:
        messages.success(request, f"{enrol(campaign, prospects)} added to {campaign}.")
        return redirect("admin:outreach_campaign_review", campaign.pk)

    return add


class PlaceSearchForm(TenantForm):
    def clean_query(self) -> str:
        if not settings.GOOGLE_PLACES_KEY:
            raise forms.ValidationError("The operator has to set GOOGLE_PLACES_KEY first.")
        return str(self.cleaned_data["query"])


@admin.register(PlaceSearch)
class PlaceSearchAdmin(TenantAdmin):
    place = Place(
        Section.CAMPAIGNS,
        "travel_explore",
        70,
        hint="Search Google Places for businesses to add as prospects.",
    )
    form = PlaceSearchForm
    list_display = ["query", local_time("started_at"), "progress"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["query", "is_relevant", *(["progress", "places"] if obj else [])]

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: PlaceSearch, *args: Any) -> None:
        super().save_model(request, obj, *args)
        queue_search(obj)

    def progress(self, search: PlaceSearch) -> str:
        results = list(search.results.values())
        counts = f"{results.count(ADDED)} added from {len(results)} places"
        return (
            f"{counts}. {search.problem}" if search.finished_at else f"Searching: {counts} so far"
        )

    def places(self, search: PlaceSearch) -> str:
        return render_to_string("admin/outreach/campaigns/places.html", {"search": search})
