"""Outreach styles under experiment: which draft a prospect gets, and what is counted."""

from collections.abc import Sequence

from outreach.campaigns.drafters import Draft
from outreach.models import Pitch, Prospect, Thread
from tenants import experiments
from tenants.models.experiments import Kind, Metric


def assigned_draft(prospect: Prospect, drafts: Sequence[Draft]) -> Draft | None:
    """The one in this prospect's style, if an experiment is running and it passed its checks."""
    experiment = experiments.running(prospect.tenant, Kind.OUTREACH)
    if experiment is None:
        return None
    style = experiments.assigned(experiment, prospect.number).value
    draft = next(each for each in drafts if each.style == style)
    draft.experiment = experiment.pk
    draft.reasons.append(f"The experiment “{experiment}” gave them this style.")
    return None if draft.problems else draft


def count_contact(pitch: Pitch, thread: Thread) -> None:
    """Under their assigned style even if it was overruled, as leaving them out would bias it."""
    experiment = experiments.running(pitch.tenant, Kind.OUTREACH)
    drafted_for = {draft.get("experiment") for draft in pitch.drafts}
    if experiment and experiment.pk in drafted_for and not thread.in_studio:
        experiments.expose(experiment, pitch.prospect.number)


def count_outcome(tenant_id: int, number: str, metric: Metric) -> None:
    if not Thread.objects.filter(tenant=tenant_id, address=number, in_studio=True).exists():
        experiments.record(tenant_id, Kind.OUTREACH, number, metric)
