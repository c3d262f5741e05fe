"""From joining a campaign to approval: hook, drafts, checks and pick, for each prospect."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django_q.tasks import async_task

from ori.ml.chat import Chat
from outreach.campaigns.checks import wording_problems
from outreach.campaigns.drafters import render, slots_for, write_drafts
from outreach.campaigns.hook import find_hook
from outreach.campaigns.picker import pick
from outreach.campaigns.profile import Profile
from outreach.campaigns.styles import assigned_draft
from outreach.models import Campaign, Pitch, Prospect
from outreach.sending.line_types import look_up
from tenants.business.chat import chat_for
from tenants.models import User
from tenants.scope import tenant_scope

NO_HOOK = (
    "Their profile has nothing specific to mention. "
    "Add a trade and city, a description, or a rating of 4 or more."
)
# Few enough that a slow model finishes them within a task's time.
DRAFTS_A_TASK = 10


def enrol(campaign: Campaign, prospects: Iterable[Prospect]) -> int:
    """Add those who are not in it yet, have their texts drafted, and say how many they were."""
    present = set(campaign.pitches.values_list("prospect_id", flat=True))
    new = [
        Pitch(tenant_id=campaign.tenant_id, campaign=campaign, prospect=prospect)
        for prospect in prospects
        if prospect.pk not in present and prospect.tenant_id == campaign.tenant_id
    ]
    if new:
        Pitch.objects.bulk_create(new, ignore_conflicts=True)
        queue_drafting(campaign)
    return len(new)


@transaction.atomic
def draft_again(pitches: QuerySet[Pitch]) -> None:
    """Replace those not yet sent, so that nobody gets words which were not approved."""
    unsent = list(pitches.filter(stage__in=Pitch.UNSENT).select_for_update())
    Pitch.objects.filter(pk__in=[pitch.pk for pitch in unsent]).delete()
    for campaign in Campaign.objects.filter(pk__in={pitch.campaign_id for pitch in unsent}):
        ids = [pitch.prospect_id for pitch in unsent if pitch.campaign_id == campaign.pk]
        enrol(campaign, Prospect.objects.filter(pk__in=ids))


def queue_drafting(campaign: Campaign) -> None:
    task = partial(async_task, "outreach.tasks.drafting_task", campaign.tenant_id, campaign.pk)
    transaction.on_commit(task)


def drafting_task(tenant_id: int, campaign_id: int) -> None:
    with tenant_scope(tenant_id):
        waiting = Pitch.objects.filter(campaign=campaign_id, stage=Pitch.Stage.DRAFTING)
        for _ in range(DRAFTS_A_TASK):
            # Read afresh each time, since the campaign may have been edited meanwhile.
            pitch = waiting.select_related("campaign", "prospect", "tenant").first()
            if pitch is None:
                return
            look_up(pitch.tenant, pitch.prospect.number)
            write(pitch, chat_for(pitch.tenant))
        if pitch:
            queue_drafting(pitch.campaign)


def write(pitch: Pitch, chat: Chat | None) -> None:
    written = _written(pitch.campaign, pitch.prospect, chat)
    stage = Pitch.Stage.UNWRITTEN if "note" in written else Pitch.Stage.READY
    Pitch.objects.filter(pk=pitch.pk, stage=Pitch.Stage.DRAFTING).update(stage=stage, **written)


def _written(campaign: Campaign, prospect: Prospect, chat: Chat | None) -> dict[str, Any]:
    profile = Profile.of(prospect)
    hook = find_hook(profile, chat)
    if hook is None:
        return {"note": NO_HOOK}
    drafts = write_drafts(profile, hook, campaign.offer, campaign.templates, chat)
    picked = pick(drafts, hook, chat)
    chosen = assigned_draft(prospect, drafts) or picked
    written = {"hook": asdict(hook), "drafts": [asdict(draft) for draft in drafts]}
    if chosen is None:
        return {**written, "note": "Every draft failed a check."}
    slots = slots_for(profile, hook, campaign.offer)
    follow_ups = []
    for follow_up in campaign.follow_ups.all():
        if problems := follow_up_problems(follow_up.template, slots):
            return {**written, "note": f"A follow-up failed a check. {' '.join(problems)}"}
        follow_ups.append((follow_up.after_days, render(follow_up.template, slots)))
    return {**written, "opener": chosen.text, "follow_ups": follow_ups}


def follow_up_problems(template: str, slots: Mapping[str, str]) -> list[str]:
    own_words = re.split(r"\{\w+\}", template)
    return wording_problems(render(template, slots), [*own_words, *slots.values()])


@transaction.atomic
def approve(campaign: Campaign, styles: Mapping[int, str], *, by: User, now: datetime) -> int:
    """Approve the pitches that were shown, by id. A style overrules the picker's choice."""
    ready = list(
        campaign.pitches.filter(pk__in=styles, stage=Pitch.Stage.READY).select_for_update()
    )
    for pitch in ready:
        passed = {draft["style"]: draft["text"] for draft in pitch.drafts if not draft["problems"]}
        pitch.opener = passed.get(styles[pitch.pk], pitch.opener)
        pitch.stage, pitch.due_at = Pitch.Stage.APPROVED, now
        pitch.approved_by, pitch.approved_at = by, now
        pitch.save()
    return len(ready)
