"""Export writes every setting but secrets, and import makes the same business of it."""

import random
from datetime import date, time, timedelta
from decimal import Decimal

import pytest
import yaml
from django.contrib import admin
from django.contrib.postgres.fields import ArrayField
from django.db import models

from ori.booking.hours import Shift, write_hours
from tenants.business_file.exporting import sections
from tenants.business_file.office import BUSINESS
from tenants.business_file.services import SERVICES
from tenants.console.navigation import Section
from tenants.models import Membership, OpeningHours, Retention, Tenant
from tenants.models.fields import EncryptedTextField, HoursField, PhoneField
from tenants.privacy.retention import periods
from tests.tenants.business_file.conftest import exported

LAYOUTS = [
    BUSINESS,
    SERVICES.layout,
    *(x.layout for x in sections.values() if hasattr(x, "layout")),
]
NOT_IN_THE_FILE = {
    "nothing without its secret": "ApiKey Calendar SpeechService TwilioAccount Webhook",
    "people, and what they said": "Lesson Membership User",
    "loaded from files of its own": "EmbeddingService Street",
    "records": "Change DailySpend WebhookDelivery",
}
# Each means something else to YAML, or needs quotes.
WORDS = ["no", "null", "~", "021", "17:00", "1e3", "+1", "$89", "a: b", "#1", "x #y", "Why?", "[a]"]
WORDS += [
    "it's",
    '"hi"',
    "“hi”",
    "a, b",
    "- c",
    "*d",
    "&e",
    "{f}",
    "Trois-Rivières",
    "नल",
    "2027-01-01",
]


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.model.__name__)
def test_every_field_has_a_key_or_is_declared_secret(layout):
    meta = layout.model._meta
    fields = {each.name: each for each in (*meta.fields, *meta.many_to_many)}
    declared = [*layout.keys.values(), *layout.secrets, *layout.internal]
    assert sorted(declared) == sorted(fields.keys() - {"id", "tenant"})
    assert [name for name in layout.internal if fields[name].editable] == []
    assert {x for x in fields if isinstance(fields[x], EncryptedTextField)} <= set(layout.secrets)


def test_every_page_of_settings_is_in_the_file_or_has_a_reason():
    pages = admin.site._registry.values()
    settings = [x for x in pages if getattr(x, "place", None) and x.place.section is Section.SETUP]
    shown = {each.model.__name__ for page in settings for each in (page, *page.inlines)}
    covered = {layout.model.__name__ for layout in LAYOUTS} | {"OpeningHours"}
    assert shown - covered - set(" ".join(NOT_IN_THE_FILE.values()).split()) == set()


class Maker:
    """Makes a business with a random value in every field that has a key."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = iter(self.random.sample(range(2000000, 9000000), 500))
        self.names = iter(self.random.sample(WORDS, len(WORDS)) * 9)

    def business(self, slug):
        tenant = self.row(BUSINESS, slug=slug)
        for layout in LAYOUTS[1:]:
            is_single = any(x.fields == ("tenant",) for x in _unique(layout.model))
            for _ in range(1 if is_single else self.random.randrange(4)):
                self.row(layout, tenant=tenant)
        for shift in self.shifts(overnight=False):
            OpeningHours.objects.create(tenant=tenant, **vars(shift))
        for kind in self.random.sample(list(periods()), 3):
            Retention.objects.create(tenant=tenant, kind=kind, days=self.random.randint(1, 999))
        return tenant

    def row(self, layout, **fixed):
        fields = map(layout.model._meta.get_field, layout.keys.values())
        values = {each.name: self.value(each) for each in fields if not each.is_relation}
        return layout.model.objects.create(**values | fixed)

    def shifts(self, *, overnight):
        days = sorted(self.random.sample(range(7), self.random.randint(1, 7)))
        hours = [self.random.sample(range(1, 24), 2) for _ in days]
        hours = hours if overnight else map(sorted, hours)
        return [Shift(day, time(a), time(b)) for day, (a, b) in zip(days, hours, strict=True)]

    def value(self, field):
        pick, between = self.random.choice, self.random.randint
        special = {
            "call_out_fee": pick(["", "$89", "£1,200.50"]),
            "url": f"http://127.0.0.1/v{between(1, 2)}",
            "origins": ["https://example.com"],
            "colour": "#00ff7e",
            "team_emails": ["office@example.com"],
            "website": "https://example.com/#top",
            "late_template": "HX" + "1" * 32,
            "button_template": "",
            "sheet_url": "https://example.com/spreadsheets/d/abc",
            "opens": time(between(10, 12), 30),
            "closes": time(between(13, 21)),
        }
        if field.name in special:
            return special[field.name]
        if field.blank and self.random.random() < 0.3:
            return field.get_default()
        if field.choices:
            return pick(field.flatchoices)[0]
        match field:
            case ArrayField():
                items = list(dict.fromkeys(self.value(field.base_field) for _ in range(3)))
                return sorted(items) if field.name == "days_off" else items
            case PhoneField():
                return f"+1416{next(self.numbers)}"
            case HoursField():
                return write_hours(self.shifts(overnight=not field.blank))
            case models.BooleanField():
                return pick([True, False])
            case models.DecimalField():
                return Decimal(between(0, 999)) / 100
            case models.IntegerField():
                return 5 if field.name == "attempts" else between(5, 50)
            case models.DateField():
                return date(2027, 1, 1) + timedelta(
                    between(0, 9) if field.name == "days_off" else next(self.numbers) % 9999
                )
            case models.TimeField():
                return time(between(0, 23), between(0, 59))
        return next(self.names)


def _unique(model):
    return [x for x in model._meta.constraints if isinstance(x, models.UniqueConstraint)]


def stored(slug):
    """Straight from the tables, so that what export forgets or bends is noticed."""
    tenant = Tenant.objects.filter(slug=slug)
    rows = {"business": [*tenant.values(*BUSINESS.keys.values())]}
    for layout in LAYOUTS[1:]:
        theirs = layout.model.objects.filter(tenant__slug=slug)
        # Rows that others point to keep their ids, and with them their order.
        if layout.model._meta.related_objects:
            theirs = theirs.order_by(*list(layout.keys.values())[:2])
        rows[layout.model] = [*theirs.values(*layout.keys.values())]
    rows["hours"] = [str(each) for each in tenant.get().openinghours_set.all()]
    return rows | {"retention": sorted(map(str, tenant.get().retention_set.all()))}


@pytest.mark.parametrize("seed", range(12))
def test_import_makes_again_what_export_wrote(seed, load, settings):
    settings.ORI_ALLOW_PRIVATE_URLS = True
    original = Maker(seed).business("harbour")
    rows, file = stored("harbour"), exported()
    assert yaml.safe_load(file)["name"] == original.name
    assert "already as the file says" in load(file)

    original.delete()
    if seed % 2:  # Over another business's settings, and otherwise from nothing.
        Maker(-seed).business("harbour")
    load(file)
    assert stored("harbour") == rows


@pytest.mark.parametrize(("role", "status"), [("owner", 200), ("agent", 403), ("viewer", 403)])
def test_only_an_owner_downloads_the_file(client, plumbing, member, rival, role, status):
    Membership.objects.filter(user=member).update(role=role)
    client.force_login(member)
    link = "/admin/settings/business-file/?business="
    page = client.get(f"/admin/tenants/tenant/{plumbing.pk}/change/")
    assert (link in page.text) == (status == 200)
    response = client.get(link + plumbing.slug)
    assert response.status_code == status
    assert (response.text == exported(plumbing.slug)) == (status == 200)
    assert client.get(link + rival.slug).status_code == 404
