"""Erasing one person from one business."""

from datetime import datetime

from django.db import transaction

from tenants.accounts import audit
from tenants.accounts.access import Visitor
from tenants.models import Change
from tenants.privacy import erasure_notes, registry
from tenants.privacy.files import delete_files, files_of
from tenants.privacy.gathering import gather, tally
from tenants.privacy.office import still_to_come
from tenants.privacy.registry import Dossier, Tie

ERASED = "Erased one person's data."


class CannotErase(Exception):
    """Says what has to happen first. Nothing has been erased."""


def obstacles(dossier: Dossier, now: datetime) -> list[str]:
    return list(filter(None, (obstacle(dossier, now) for obstacle in registry.obstacles)))


@transaction.atomic
def erase(
    dossier: Dossier,
    *,
    by: Visitor | str,
    now: datetime,
    cancel_appointments: bool = False,
    opt_out: bool = False,
) -> dict[str, int]:
    """Returns how much of each kind went. It is all or nothing, but for files."""
    for holding in registry.holdings:
        if holding.tie is Tie.OWN:
            # Locked, these gain no turn or text between the last look and the deletion.
            list(dossier.held(holding).order_by("pk").select_for_update().values_list("pk"))
    gather(dossier)
    if reasons := obstacles(dossier, now):
        raise CannotErase(" ".join(reasons))
    if not cancel_appointments and still_to_come(dossier, now).exists():
        raise CannotErase("They have an appointment to come, which erasing them would cancel.")
    counts, facts = tally(dossier), erasure_notes.facts_about(dossier)
    change = _carry_out(dossier, by=by, now=now, opt_out=opt_out)
    erasure_notes.note(dossier, facts, change.at)
    return counts


@transaction.atomic
def erase_again(dossier: Dossier, *, first_at: datetime, now: datetime) -> None:
    """In a restored backup. What stood in the way then had been dealt with by `first_at`."""
    if tally(dossier, unmask=True):
        change = _carry_out(dossier, by="Ori, after a restore", now=now, opt_out=False)
        change.at = first_at
        change.save(update_fields=["at"])


def is_recorded(at: datetime) -> bool:
    return Change.objects.filter(at=at, what__startswith=ERASED).exists()


def _carry_out(dossier: Dossier, *, by: Visitor | str, now: datetime, opt_out: bool) -> Change:
    counts = tally(dossier)
    for step in registry.before_erasure:
        step(dossier, now, opt_out)
    remove(dossier)
    return audit.record(dossier.tenant, f"{ERASED} {in_words(counts)}", by=by)


def remove(dossier: Dossier) -> None:
    delete_files(files_of(dossier))
    backwards = registry.holdings[::-1]
    for holding in sorted(backwards, key=lambda each: each.tie is not Tie.MENTION):
        if dossier.found.get(holding):
            holding.erase(dossier.held(holding))
    for model, ids in dossier.picked.items():
        dossier.all(model).filter(pk__in=ids).delete()


def in_words(counts: dict[str, int]) -> str:
    return " ".join(f"{title}: {count:,}." for title, count in counts.items())
