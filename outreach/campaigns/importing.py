"""Saves a list of prospects. Importing it again changes nothing, and undoes no opt-out."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, time

from django.db import transaction

from outreach.campaigns.lists import Entry, read_list
from outreach.campaigns.pitches import draft_again
from outreach.compliance.consent import opt_out, record_consent, suppressed
from outreach.customer_lists.refusals import Answers, Marks
from outreach.models import Consent, Pitch, Prospect
from tenants.models import Tenant


@dataclass
class Report:
    # What became of each usable row: added, updated, unchanged, repeated or opted out.
    rows: list[tuple[Entry, str]] = field(default_factory=list)
    prospects: list[Prospect] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: dict[str, list[Marks]] = field(default_factory=dict)

    def __str__(self) -> str:
        counts = Counter(result for _, result in self.rows)
        counts["left out"] = len(self.problems)
        parts = [f"{count:,} {result}" for result, count in counts.items() if count]
        return f"{', '.join(parts) or 'No rows'}."


@transaction.atomic
def import_list(
    tenant: Tenant, name: str, data: bytes, *, now: datetime, answers: Answers | None = None
) -> Report:
    """Raises Unreadable, having saved nothing, if the file as a whole cannot be used."""
    today = now.astimezone(tenant.zone).date()
    listed = read_list(data, region=tenant.region, today=today, answers=answers)
    report = Report(problems=listed.problems, questions=listed.questions)
    if listed.unused_columns:
        report.notes.append(f"Columns not used: {', '.join(listed.unused_columns)}.")
    # First, so that another row for the same number cannot get ahead of its opt-out.
    for number in sorted(listed.opted_out):
        opt_out(tenant, number, reason=f"Marked in {name[:100]}", now=now)
    seen: set[str] = set()
    for entry in listed.entries:
        if entry.opted_out or suppressed(tenant, entry.number):
            result = "opted out"
        elif entry.number in seen:
            result = "repeated"
        else:
            result = _save(tenant, entry, name, report, now)
        seen.add(entry.number)
        report.rows.append((entry, result))
    return report


def _save(tenant: Tenant, entry: Entry, name: str, report: Report, now: datetime) -> str:
    source = f"{name[:200]}, line {entry.line}"
    prospect, added = Prospect.objects.get_or_create(
        tenant=tenant,
        number=entry.number,
        defaults={**entry.details, "source": source, "added_at": now},
    )
    report.prospects.append(prospect)
    if claim := entry.consent:
        if claim.evidence:
            day = claim.given_on or prospect.added_at.astimezone(tenant.zone).date()
            given_at = min(now, datetime.combine(day, time(), tenant.zone))
            record_consent(
                tenant,
                entry.number,
                Consent.Basis(claim.basis),
                evidence=claim.evidence,
                given_at=given_at,
                source=source,
            )
        else:
            report.notes.append(
                f"line {entry.line}: consent is not recorded without a “consent evidence” column "
                "that says where and how it was given"
            )
    changed = {key: new for key, new in entry.details.items() if getattr(prospect, key) != new}
    if changed:
        Prospect.objects.filter(pk=prospect.pk).update(**changed)
        draft_again(Pitch.objects.filter(prospect=prospect))
    return "added" if added else "updated" if changed else "unchanged"
