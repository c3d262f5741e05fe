"""A thread's place in the text dialogue becomes a place in the dialogue that calls share."""

from typing import Any

from django.db import migrations
from django.db.migrations.state import StateApps

PHASES = {
    "nothing": "opening",
    "which": "which_visit",
    "to_book": "wants_call",
    "to_move": "wants_move",
    "to_fetch": "put_through",
}
ASKED_ONCE = {"name", "email", "to_book"}


def converted(old: dict[str, Any], *, books_calls: bool = False) -> dict[str, Any]:
    asking, goal, booking = (
        old.get("asking", "nothing"),
        old.get("goal", "chat"),
        old.get("booking"),
    )
    details = old.get("details", {}) | {"email": old.get("email", "")}
    if goal == "chat":
        was_a_lead = books_calls or not details.get("job")
        goal = "listen" if asking not in ASKED_ONCE else "lead" if was_a_lead else "book"
    new = {name: old[name] for name in ("misses", "spoke_at", "wish", "offered") if name in old}
    to_confirm = [f'Asked: "{old["to_confirm"]}"'] if old.get("to_confirm") else []
    return new | {
        "goal": goal,
        "phase": PHASES.get(asking, asking),
        "settled": [PHASES.get(each, each) for each in old.get("asked", []) if each in ASKED_ONCE],
        "details": details,
        "notes": list(dict.fromkeys([*old.get("notes", []), *to_confirm])),
        "put_to_caller": old.get("read_back", ""),
        # The rest of a visit is read from the diary with each text.
        "visit": booking and dict.fromkeys(["name", "phone", "address", "job"], "") | booking,
    }


def convert(apps: StateApps, editor: object) -> None:
    threads = apps.get_model("outreach", "Thread")._base_manager
    setups = apps.get_model("outreach", "TextingSetup")._base_manager
    agencies = set(setups.filter(books="call").values_list("tenant", flat=True))
    begun = threads.exclude(state={}).values_list("pk", "tenant", "state")
    for pk, tenant, state in begun.iterator():
        threads.filter(pk=pk).update(state=converted(state, books_calls=tenant in agencies))


class Migration(migrations.Migration):
    dependencies = [("outreach", "0003_campaigns")]
    operations = [migrations.RunPython(convert)]
