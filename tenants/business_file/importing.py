"""Reads a business file into the business with its slug: all of it, or nothing."""

from dataclasses import dataclass
from uuid import uuid4

from django.db import transaction

from tenants.accounts import audit
from tenants.admin.business import make_bookable
from tenants.business.readiness import setup_problems
from tenants.business_file import services
from tenants.business_file.entries import Mistaken, Remark, parse
from tenants.business_file.exporting import settings_of
from tenants.business_file.office import AUTHOR, BUSINESS
from tenants.business_file.sections import sections
from tenants.models import Tenant
from tenants.scope import across_tenants


@dataclass(frozen=True)
class Imported:
    tenant: Tenant
    is_new: bool
    # The keys whose settings are not as they were.
    changed: list[str]
    notes: list[Remark]


def import_business(data: bytes) -> Imported:
    """For the operator, since a file may claim a phone number. Raises Mistaken."""
    root = parse(data)
    given = root.keyed(BUSINESS.known | {key: key for key in (*services.KEYS, *sections)})
    if given is None:
        raise Mistaken(*root.report.mistakes)
    slug = (given["slug"].text() if "slug" in given else "") or ""
    with across_tenants(), transaction.atomic():
        stored = Tenant.objects.select_for_update(no_key=True).filter(slug=slug).first()
        # A new one is saved at once, so that its rows can be checked whatever else is wrong.
        tenant = stored or Tenant.objects.create(slug=uuid4().hex)
        before = settings_of(tenant)
        if stored is None:
            tenant.slug = ""
        if not BUSINESS.read(tenant, given, root):
            tenant.refresh_from_db(fields=[x for x in BUSINESS.keys.values() if x != "region"])
        if stored is None:
            make_bookable(tenant, crew="technicians" not in given, hours="hours" not in given)
        for key, section in sections.items():
            if key in given:
                section.read(tenant, given[key])
        services.read_services(tenant, given, is_new=stored is None)
        if root.report.mistakes:
            raise Mistaken(*root.report.mistakes)
        changed = [key for key, value in settings_of(tenant).items() if value != before[key]]
        notes = sorted(root.report.notes) + [
            Remark(0, problem)
            for problem in setup_problems(tenant)
            if not any(problem in note.words for note in root.report.notes)
        ]
        if changed:
            what = f"Changed {', '.join(changed)}." if stored else "Added."
            audit.record(tenant, what, by=AUTHOR)
        transaction.set_rollback(not changed)
    return Imported(tenant, stored is None, changed, notes)
