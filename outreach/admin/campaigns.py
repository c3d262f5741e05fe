"""Campaigns: their wording, and the page where each text is read before it may go."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from unfold.decorators import action

from ori.language.phone_numbers import is_fictional
from outreach.admin.prospects import OwnsPitches
from outreach.campaigns import pacing
from outreach.campaigns.agent import brief_for
from outreach.campaigns.drafters import SLOTS
from outreach.campaigns.pitches import approve, draft_again, enrol, follow_up_problems
from outreach.campaigns.sales import decide
from outreach.compliance.on_file import OnFile
from outreach.compliance.rules import campaign_obstacle
from outreach.compliance.wording import ended_with
from outreach.models import Campaign, FollowUp, Pitch, Prospect
from outreach.models.prospects import Style
from outreach.sending import line_types
from tenants.admin.base import TenantAdmin, TenantTabularInline
from tenants.business.chat import chat_for
from tenants.business.twilio_account import twilio_for
from tenants.console.forms import TenantForm
from tenants.console.navigation import Notice, Place, Section
from tenants.console.pages import admin_page

Stage = Pitch.Stage

PITCHES_A_PAGE = 50
SLOT_NAMES = ", ".join(f"{{{slot}}}" for slot in SLOTS)
STALLED = Q(pitches__stage__in=Pitch.RUNNING, pitches__note=pacing.NEEDS_AN_ACCOUNT)
WORDING = {"offer", *Style}


def _checked(template: str) -> str:
    if problems := follow_up_problems(template, dict.fromkeys(SLOTS, "something")):
        raise forms.ValidationError(f"{' '.join(problems)} The slots are {SLOT_NAMES}.")
    return template


class CampaignForm(TenantForm):
    def clean_offer(self) -> str:
        offer = _checked(self.cleaned_data["offer"])
        return offer if offer.endswith((".", "!", "?")) else f"{offer}."

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        for style in [each for each in Style if each in cleaned]:
            try:
                if "{fact}" not in _checked(cleaned[style]):
                    self.add_error(style, "It needs {fact}, which becomes the hook.")
            except forms.ValidationError as error:
                self.add_error(style, error)
        return cleaned


class FollowUpForm(TenantForm):
    def clean_template(self) -> str:
        return _checked(self.cleaned_data["template"])


class FollowUpInline(TenantTabularInline):
    model = FollowUp
    form = FollowUpForm
    max_num = 3


@dataclass(frozen=True)
class Card:
    """A pitch as the review page shows it."""

    pitch: Pitch
    text: str
    obstacle: str
    awaits_line: bool
    is_fictional: bool


@admin.register(Campaign)
class CampaignAdmin(OwnsPitches, TenantAdmin):
    place = Place(
        Section.CAMPAIGNS,
        "campaign",
        59,
        hint="Import prospects, then write a campaign. Nothing goes until you approve it.",
    )
    pitch_field = "campaign"
    form = CampaignForm
    inlines = [FollowUpInline]
    list_display = ["name", "texts", "contacted", "booked", "state"]
    actions_detail = ["review"]
    fieldsets = [
        (None, {"fields": ["name", "offer", ("per_hour", "per_day")]}),
        (
            "First text",
            {
                "description": f"One for each drafter. The slots are {SLOT_NAMES}, and {{fact}} "
                "reads like “you've been in business since 1994”. Your name, your address and the "
                "way to opt out are added. A change redrafts every text not yet sent.",
                "fields": [style.value for style in Style],
            },
        ),
        ("Replies", {"fields": ["facts", "keywords"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Campaign]:
        rows: QuerySet[Campaign] = super().get_queryset(request)
        return rows.annotate(
            ready_count=Count("pitches", filter=Q(pitches__stage=Stage.READY)),
            running_count=Count("pitches", filter=Q(pitches__stage__in=Pitch.RUNNING)),
            stalled_count=Count("pitches", filter=STALLED),
            booked_count=Count("pitches", filter=Q(pitches__stage=Stage.BOOKED)),
            contacted_count=Count("pitches__contacted_at"),
        ).order_by("name")

    def texts(self, campaign: Any) -> str:
        label = f"{campaign.ready_count} to approve" if campaign.ready_count else "Review"
        return format_html('<a href="{}" class="underline">{}</a>', _review_url(campaign), label)

    def contacted(self, campaign: Any) -> int:
        return int(campaign.contacted_count)

    def booked(self, campaign: Any) -> int:
        return int(campaign.booked_count)

    def state(self, campaign: Any) -> str:
        if campaign.is_paused:
            return "Paused"
        if campaign.stalled_count:
            return "Waiting for a Twilio account"
        return "Running" if campaign.running_count else "Idle"

    def needs_attention(self, request: HttpRequest) -> list[Notice]:
        return [
            Notice(f"{campaign} has texts waiting for approval.", _review_url(campaign))
            for campaign in Campaign.objects.filter(pitches__stage=Stage.READY).distinct()
        ]

    def save_model(self, request: HttpRequest, obj: Campaign, form: Any, change: bool) -> None:
        # Only what was edited, since someone may have just paused it.
        obj.save(update_fields=form.changed_data if change else None)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if WORDING & set(form.changed_data) or any(each.has_changed() for each in formsets):
            draft_again(form.instance.pitches.all())

    def response_post_save_add(self, request: HttpRequest, obj: Campaign) -> HttpResponse:
        return redirect(_review_url(obj))

    response_post_save_change = response_post_save_add

    @action(description="Review and approve", icon="fact_check", permissions=["view"])
    def review(self, request: HttpRequest, object_id: str) -> HttpResponse:
        campaign = get_object_or_404(Campaign, pk=object_id)
        may_work = self.has_change_permission(request, campaign)
        tried = request.POST.get("reply", "").replace("\0", "").strip()
        if request.method == "POST" and not may_work:
            raise PermissionDenied
        if request.method == "POST" and not tried:
            return redirect(_act(request, campaign) or request.get_full_path())
        counts = dict(campaign.pitches.order_by().values_list("stage").annotate(Count("pk")))
        pitches = campaign.pitches.select_related("prospect", "last_text")
        if (stage := request.GET.get("stage")) in Stage.values:
            pitches = pitches.filter(stage=stage)
        page = Paginator(pitches, PITCHES_A_PAGE).get_page(request.GET.get("page"))
        on_file = OnFile(campaign.tenant, [each.prospect.number for each in page], timezone.now())
        cards = [_card(pitch, on_file) for pitch in page]
        shown = {pitch.stage for pitch in page}
        context = {
            "original": campaign,
            "title": str(campaign),
            "campaign": campaign,
            "may_work": may_work,
            "can_send": twilio_for(campaign.tenant) is not None,
            "stages": [(each, counts[each]) for each in Stage if each in counts],
            "chosen_stage": stage,
            "is_drafting": Stage.DRAFTING in shown,
            "page": page,
            "cards": cards,
            # The page reloads while it is drafting, which would add ticked texts unread.
            "has_ready": Stage.READY in shown and Stage.DRAFTING not in shown,
            "unknown_lines": [card.pitch for card in cards if card.awaits_line],
            "outsiders": _outsiders(campaign).count(),
            "tried": tried,
            "decision": tried and decide(tried, brief_for(campaign), chat_for(campaign.tenant)),
        }
        with timezone.override(campaign.tenant.zone):
            return admin_page(self, request, "admin/outreach/campaigns/review.html", **context)


def _review_url(campaign: Campaign) -> str:
    return reverse("admin:outreach_campaign_review", args=[campaign.pk])


def _outsiders(campaign: Campaign) -> QuerySet[Prospect]:
    return Prospect.objects.filter(tenant=campaign.tenant_id).exclude(pitches__campaign=campaign)


def _card(pitch: Pitch, on_file: OnFile) -> Card:
    number = pitch.prospect.number
    is_waiting = pitch.stage in {Stage.READY, Stage.APPROVED}
    return Card(
        pitch,
        text=pitch.opener and ended_with(on_file.campaign_footer, pitch.opener),
        obstacle=campaign_obstacle(number, on_file) if is_waiting else "",
        awaits_line=is_waiting and on_file.line_awaits_approval(number),
        is_fictional=is_fictional(number),
    )


def _act(request: Any, campaign: Campaign) -> str | None:
    """Do what the button says. Returns where to go next, if not back to the page."""
    now, posted = timezone.now(), request.POST

    def chosen(name: str) -> QuerySet[Pitch]:
        ids = [each for each in posted.getlist(name) if each.isdecimal()]
        return campaign.pitches.filter(pk__in=ids).select_related("prospect")

    match posted.get("do"):
        case "enrol":
            messages.success(request, f"{enrol(campaign, _outsiders(campaign))} added.")
        case "approve":
            styles = {pitch.pk: posted.get(f"style-{pitch.pk}", "") for pitch in chosen("pitch")}
            count = approve(campaign, styles, by=request.user, now=now)
            messages.success(request, f"{count} approved.")
            pacing.step(campaign, now=now)
        case "lines":
            for pitch in chosen("line"):
                line_types.approve(campaign.tenant, pitch.prospect.number, by=request.user)
            pacing.hurry(campaign, now=now)
        case "pause":
            pacing.pause(campaign)
        case "resume":
            pacing.resume(campaign, now=now)
        case "redraft":
            draft_again(campaign.pitches.exclude(stage=Stage.APPROVED))
    pacing.discard(chosen("remove").filter(stage__in=Pitch.UNSENT))
    if (played := chosen("play").first()) and is_fictional(played.prospect.number):
        pacing.play(played, now=now)
        playing = {"business": campaign.tenant.slug, "from": played.prospect.number}
        return reverse("studio-texts", query=playing)
    return None
