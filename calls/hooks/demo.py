"""Demo data: a made-up shipper, on numbers set aside for fiction, and the plumber's widget."""

from datetime import time, timedelta
from pathlib import Path

from django.utils import timezone

from calls.loads.hours import day_of
from calls.loads.importing import note_consent
from calls.models import Load, PastRate, Transporter, Widget
from knowledge.hooks.demo import stock
from knowledge.models import Collection
from tenants.hooks import demo as plumbing
from tenants.models import Number, OpeningHours, Technician, Tenant

PRIVACY = Path(__file__).parent / "demo_texts" / "privacy.md"


def create_widget() -> Widget:
    """Unless it is already there: edits to it are kept. It lists no website, so only previews."""
    tenant = plumbing.create()
    if widget := Widget.objects.filter(tenant=tenant).first():
        return widget
    stock(tenant, "Privacy", [PRIVACY], for_customers=False)
    theirs = Collection.objects.filter(tenant=tenant)
    widget = Widget.objects.create(
        tenant=tenant, name="Website (demo data)", privacy=theirs.get(slug="privacy")
    )
    widget.collections.set(theirs.filter(slug="faq"))
    return widget


# India sets no numbers aside, so these are North American ones that reach nobody.
TRANSPORTERS = {
    "Sharma Roadlines (demo)": "+16475550151",
    "Gill Carriers (demo)": "+16475550152",
    "Patel Logistics (demo)": "+16475550153",
}
DELHI_TO_MUMBAI = {"origin": "Delhi", "destination": "Mumbai", "truck": "32 ft container"}
PAST_RATES = [43_000, 45_500, 44_000, 46_000, 44_500]
LOADS = [
    {
        "origin": "Pune",
        "destination": "Nagpur",
        "truck": "22 ft open",
        "tonnes": 10,
        "goods": "steel",
        "anchor": 24_000,
        "concession": 25_500,
        "ceiling": 27_000,
    },
    {**DELHI_TO_MUMBAI, "tonnes": 15, "goods": "cement", "payment": "डिलीवरी के बाद"},
]


def create() -> None:
    freight()
    create_widget()


def freight() -> Tenant:
    """Make demo-freight, unless it is already there: edits to it are kept."""
    tenant, created = Tenant.objects.get_or_create(
        slug="demo-freight",
        defaults={
            "name": "Demo Freight",
            "is_demo": True,
            "owner_number": "+16475550131",
            "time_zone": "Asia/Kolkata",
            "region": "IN",
        },
    )
    now = timezone.now()
    today = day_of(now)
    loading_on = today + timedelta(days=3)
    if created:
        Number.objects.create(tenant=tenant, e164="+16475550130")
        # Anyone but a transporter who rings this line reaches the receptionist.
        Technician.objects.create(tenant=tenant, name="Dispatcher (demo)")
        OpeningHours.objects.bulk_create(
            OpeningHours(tenant=tenant, weekday=weekday, opens=time(10), closes=time(18))
            for weekday in range(OpeningHours.Weekday.SUNDAY)
        )
        for name, phone in TRANSPORTERS.items():
            transporter = Transporter.objects.create(tenant=tenant, name=name, phone=phone)
            note_consent(transporter, "Demo data.", now)
        PastRate.objects.bulk_create(
            PastRate(
                tenant=tenant, rupees=rupees, date=today - timedelta(weeks=weeks), **DELHI_TO_MUMBAI
            )
            for weeks, rupees in enumerate(PAST_RATES, 1)
        )
        Load.objects.bulk_create(
            Load(tenant=tenant, loading_on=loading_on, reference="Demo", **each) for each in LOADS
        )
    stale = Load.objects.filter(tenant=tenant, reference="Demo", loading_on__lt=today)
    stale.filter(closed_at=None).update(loading_on=loading_on)
    return tenant
