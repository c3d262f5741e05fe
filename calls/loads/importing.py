"""Saves what a sheet holds. Importing a file twice adds nothing the second time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from calls.loads.rounds import objection_to
from calls.loads.sheets import LOADS, RATES, Sheet
from calls.models import Load, PastRate, Transporter
from outreach.compliance.consent import opt_out, record_consent
from outreach.models import Consent
from tenants.models import Tenant
from tenants.models.locks import one_at_a_time


@dataclass
class Report:
    added: int = 0
    known: int = 0
    problems: list[str] = field(default_factory=list)


def import_loads(tenant: Tenant, sheet: Sheet, *, source: str, now: datetime) -> Report:
    return _add_new(Load, tenant, sheet, [*LOADS.required, "reference"])


def import_rates(tenant: Tenant, sheet: Sheet, *, source: str, now: datetime) -> Report:
    return _add_new(PastRate, tenant, sheet, list(RATES.columns))


def import_transporters(tenant: Tenant, sheet: Sheet, *, source: str, now: datetime) -> Report:
    report = Report(problems=list(sheet.problems))
    with one_at_a_time(tenant):
        for number in sorted(sheet.opted_out):
            opt_out(tenant, number, reason=f"Marked in {source[:100]}", now=now)
        known = {each.phone: each for each in Transporter.objects.filter(tenant=tenant)}
        for line, values in sheet.rows.items():
            details = {name: value for name, value in values.items() if name != "consent"}
            transporter = known.get(values["phone"]) or Transporter(tenant=tenant, **details)
            if transporter.pk:
                report.known += 1
            elif _is_sound(transporter, line, report):
                transporter.save()
                known[transporter.phone] = transporter
                report.added += 1
            else:
                continue
            may_be_rung = not objection_to(transporter, now)
            if values.get("consent") and not may_be_rung and values["phone"] not in sheet.opted_out:
                note_consent(transporter, f"Marked as agreed in {source}, line {line}.", now)
            elif values.get("consent") is False and may_be_rung:
                report.problems.append(
                    f"line {line}: {transporter} agreed to calls earlier: add an opt-out to stop"
                )
    return report


def note_consent(transporter: Transporter, evidence: str, now: datetime) -> None:
    record_consent(
        transporter.tenant,
        transporter.phone,
        basis=Consent.Basis.EXPRESS,
        evidence=evidence,
        given_at=now,
        medium=Consent.Medium.CALLS,
    )


def _add_new(
    model: type[Load | PastRate], tenant: Tenant, sheet: Sheet, identity: Sequence[str]
) -> Report:
    """Two rows alike are two trips, so each saved row accounts for only one of a file's."""
    report = Report(problems=list(sheet.problems))
    with one_at_a_time(tenant):
        saved = Counter(model.objects.filter(tenant=tenant).values_list(*identity))
        new: list[Any] = []
        for line, values in sheet.rows.items():
            row = model(tenant=tenant, **values)
            key = tuple(getattr(row, name) for name in identity)
            if saved[key]:
                saved[key] -= 1
                report.known += 1
            elif _is_sound(row, line, report):
                new.append(row)
        report.added = len(model.objects.bulk_create(new, batch_size=1000))
    return report


def _is_sound(row: models.Model, line: int, report: Report) -> bool:
    try:
        row.full_clean(exclude=["tenant"], validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        causes = "; ".join(f"{name}: {why[0]}" for name, why in error.message_dict.items())
        report.problems.append(f"line {line}: {causes}")
        return False
    return True
