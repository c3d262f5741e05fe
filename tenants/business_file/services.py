"""`trades` and `services`, which between them give a business its services."""

from typing import Any

from tenants.business.readiness import skill_problems
from tenants.business.setup import add_services
from tenants.business.trades import TRADES, combined
from tenants.business_file.entries import Entry, plainly, quoted, suggestion
from tenants.business_file.layout import Layout
from tenants.business_file.sections import Given, Rows, folded
from tenants.models import Service, Tenant

KEYS = ("trades", "services")
SERVICES = Rows(
    Layout(Service, "name booking minutes skill examples questions keywords"),
    known_by=("name",),
    has_unique_names=True,
)


def write_services(tenant: Tenant) -> dict[str, Any]:
    """With no trades to start from, the list is whole: a service taken out of it is removed."""
    return {"trades": [], "services": SERVICES.write(tenant)}


def read_services(tenant: Tenant, given: Given, *, is_new: bool) -> None:
    keys = _trades_in(given["trades"]) if "trades" in given else []
    if is_new and keys and "at_premises" not in given:
        tenant.at_premises = all(TRADES[key].settings.get("at_premises") for key in keys)
        tenant.save(update_fields=["at_premises"])
    starting = _start(tenant, keys)
    entry = given.get("services") or given.get("trades")
    if entry is None or (items := SERVICES.items(entry) if "services" in given else []) is None:
        return
    pairs, unlisted = SERVICES.paired(tenant, items)
    listed = SERVICES.save(pairs)
    others = [each for each in unlisted if folded(each.name) not in starting]
    if given.keys() >= set(KEYS):
        for service in others:
            SERVICES.remove(service, entry)
        if not keys:
            SERVICES.put_in_order(listed)
    elif others:
        names = ", ".join(quoted(each.name) for each in others)
        entry.note(f"Kept {names}. Only a file with both trades and services removes any.")
    problems = skill_problems(tenant)
    for item, typed, service in pairs:
        if service.name in problems:
            typed.get("skill", item).note(problems[service.name])


def _trades_in(entry: Entry) -> list[str]:
    known = {plainly(name): key for key, trade in TRADES.items() for name in (key, trade.name)}
    keys = []
    for item in entry.items() or ():
        if (name := item.text()) and plainly(name) in known:
            keys.append(known[plainly(name)])
        elif name:
            item.refuse(f"Ori has no trade {quoted(name)}. {suggestion(plainly(name), known)}")
    return keys


def _start(tenant: Tenant, keys: list[str]) -> set[str]:
    """Adds those of the trades' services that are missing, and names them all."""
    starting = {folded(each.name): each for each in combined(keys).starting_services}
    stored = {folded(each.name) for each in SERVICES.stored(tenant)}
    add_services(tenant, (each for name, each in starting.items() if name not in stored))
    return set(starting)
