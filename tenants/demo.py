"""Demo data: a made-up Toronto plumber, on numbers set aside for fiction."""

from datetime import time

from tenants.console.trades import TRADES
from tenants.demo_streets import STREETS
from tenants.models import Number, OpeningHours, Service, Technician, Tenant

SERVICE_AREA = """Toronto, North York, Scarborough, Etobicoke, East York, York, Downtown, Midtown,
Agincourt, Annex, Bayview Village, Beaches, Birch Cliff, Bloor West Village, Cabbagetown,
Chinatown, Cliffside, Corktown, Danforth, Davisville, Distillery District, Don Mills, Downsview,
Forest Hill, Greektown, Guildwood, Harbourfront, High Park, Islington, Junction, Kensington Market,
Kingsway, Lawrence Park, Leaside, Leslieville, Liberty Village, Little Italy, Little Portugal,
Long Branch, Malvern, Mimico, Mount Dennis, Parkdale, Regent Park, Rexdale, Riverdale,
Roncesvalles, Rosedale, Summerhill, Swansea, Thorncliffe Park, Trinity Bellwoods, West Hill,
Weston, Wexford, Willowdale, Woburn, York Mills, Yorkville"""


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",")]


def create() -> Tenant:
    """Make demo-plumbing, unless it is already there: edits to it are kept."""
    tenant, created = Tenant.objects.get_or_create(
        slug="demo-plumbing",
        defaults={
            "name": "Demo Plumbing",
            "is_demo": True,
            "owner_number": "+14165550101",
            "service_area": _listed(SERVICE_AREA),
            "streets": list(STREETS),
        },
    )
    if created:
        Number.objects.create(tenant=tenant, e164="+14165550100")
        Technician.objects.create(tenant=tenant, name="Sam (demo)")
        OpeningHours.objects.bulk_create(
            OpeningHours(tenant=tenant, weekday=weekday, opens=time(8), closes=time(17))
            for weekday in range(OpeningHours.Weekday.SATURDAY)
        )
        Service.objects.bulk_create(
            Service(tenant=tenant, name=name, keywords=keywords)
            for name, keywords in TRADES["plumbing"].services.items()
        )
    return tenant
