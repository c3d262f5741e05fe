"""What freight holds about a transporter."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Exists, OuterRef, Q

from calls.loads.models import (
    Award,
    CallingRules,
    ExotelAccount,
    Load,
    Negotiation,
    PastRate,
    Transporter,
)
from calls.loads.schemas import TransporterOut
from tenants.audit import name_of
from tenants.models import Change
from tenants.privacy import registry
from tenants.privacy.registry import Dossier, Tie, any_of, holds, part_of
from tenants.privacy.traces import ERASED

LANE = ["load__origin", "load__destination", "load__loading_on"]

registry.impersonal(CallingRules, ExotelAccount, Load)


@holds(
    Transporter,
    "Transporter records",
    exported=["name", "phone", "notes"],
    gave=["name"],
    copied_as=[TransporterOut],
)
def _transporters(it: Dossier) -> Q:
    return Q(phone__in=it.addresses)


QUOTE = ["outcome", "per_trip", "per_ton", "confirmed", "total", "terms"]

part_of(Negotiation, "transporter", "Quotes", exported=[*LANE, *QUOTE])
part_of(
    Award,
    "transporter",
    "Loads awarded to them",
    exported=[*LANE, "rupees", "extras", "awarded_at"],
)


@holds(
    PastRate,
    "Past rates (kept, without their name)",
    exported=["origin", "destination", "truck", "rupees", "date"],
    erase=lambda rates: rates.update(transporter=""),
)
def _past_rates(it: Dossier) -> Q:
    """A rate has only a name. Where another transporter shares it, only an award tells whose."""
    names = list(it.rows(Transporter).values_list("name", flat=True))
    others = it.all(Transporter).exclude(pk__in=it.ids(Transporter))
    unshared = [name for name in names if not others.filter(name__iexact=name).exists()]
    awarded = it.rows(Award).filter(
        rupees=OuterRef("rupees"),
        load__origin=OuterRef("origin"),
        load__destination=OuterRef("destination"),
    )
    return any_of("transporter__iexact", unshared) | Q(Exists(awarded), transporter__in=names)


@holds(Change, tie=Tie.MENTION, erase=lambda rows: rows.update(what=f"Awarded. {ERASED}."))
def _awards_in_the_record(it: Dossier) -> Q:
    return Q(row__in=[name_of(Load, pk) for pk in _loads_won(it)], what__startswith="Awarded to")


@holds(LogEntry, tie=Tie.MENTION)
def _awards_in_the_admin_log(it: Dossier) -> Q:
    return Q(
        content_type=ContentType.objects.get_for_model(Load),
        object_id__in=[str(pk) for pk in _loads_won(it)],
        change_message__startswith="Awarded to",
    )


def _loads_won(it: Dossier) -> list[int]:
    return list(it.rows(Award).values_list("load", flat=True))
