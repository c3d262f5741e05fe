"""Demo data: a made-up Toronto plumber, on numbers set aside for fiction."""

from datetime import time

from tenants.business.trades import TRADES
from tenants.models import Number, OpeningHours, Service, Technician, Tenant

_BY_KIND = {
    "Street": """Yonge, Queen, King, Bloor, Dundas, College, Bathurst, Dufferin, Bay, Front,
        Gerrard, Keele, Jane, Leslie, Church, Jarvis, Sherbourne, Parliament, Adelaide, Richmond,
        Wellington, Wellesley, Carlton, Dupont, Harbord, Christie, Shaw, Main, Annette, Shuter,
        River, Berkeley, Huron, Beverley, McCaul, Niagara, Charles, Isabella, Merton, Balliol""",
    "Avenue": """Danforth, Eglinton, Lawrence, Sheppard, Finch, Steeles, St. Clair, Spadina,
        Bayview, Ossington, Roncesvalles, Lansdowne, Broadview, Pape, Coxwell, Woodbine, Greenwood,
        Victoria Park, Warden, Midland, Islington, Kipling, Wilson, University, Carlaw, Logan,
        Jones, Donlands, Cosburn, Mortimer, Oakwood, Pharmacy, Morningside, Davisville, Glencairn,
        Palmerston, Euclid, Manning, Brunswick, Sorauren, Strachan, Eastern, Willowdale, Drewry,
        Cummer, Evans, Horner, Windermere, High Park, Broadway""",
    "Road": """Kingston, Avenue, Mount Pleasant, Don Mills, York Mills, Weston, Davenport,
        Dovercourt, Royal York, Kennedy, Birchmount, Brimley, McCowan, Markham, Ellesmere, Bellamy,
        Runnymede, Rogers, Vaughan, Caledonia, Dixon, Albion, Martin Grove, Burnhamthorpe, Rathburn,
        Scarlett, Millwood, Dawes, Neilson, Meadowvale, Senlac, Park Lawn""",
    "Drive": "O'Connor, Laird, Parkside, Renforth, Prince Edward, Black Creek, Wynford",
    "Boulevard": "Lake Shore, Rexdale, Overlea, Fort York, Bremner",
}
STREETS = [
    f"{name.strip()} {kind}" for kind, names in _BY_KIND.items() for name in names.split(",")
]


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
