"""Follows the apps' declarations until nothing more turns up."""

from collections import Counter
from collections.abc import Sequence

from ori.config.hooks import hook_modules
from tenants.privacy import office, traces
from tenants.privacy.files import files_of
from tenants.privacy.registry import Dossier, Holding, Tie, holdings

# Importing these fills the registry, this app's share first.
CONTRIBUTORS = [office, traces, *hook_modules("privacy")]


def gather(dossier: Dossier, among: Sequence[Holding] = holdings) -> Dossier:
    """A booking leads to its call, that to a chat, and that to another booking, so go round."""
    leads = [holding for holding in among if holding.tie is not Tie.MENTION]
    while sum(_search(dossier, holding) for holding in leads):
        pass
    for holding in among:
        if holding.tie is Tie.MENTION:
            _search(dossier, holding)
    return dossier


def tally(dossier: Dossier, *, unmask: bool = False) -> dict[str, int]:
    counts = Counter[str]()
    for holding, ids in dossier.found.items():
        if holding.title and ids and (unmask or not holding.unmasks):
            counts[holding.title] += len(ids)
    if sounds := len(files_of(dossier)):
        counts["Recordings and voicemail"] = sounds
    return dict(counts)


def _search(dossier: Dossier, holding: Holding) -> int:
    """How many it found that were not known."""
    known = dossier.found.setdefault(holding, set())
    rows = dossier.all(holding.model).filter(holding.find(dossier)).order_by()
    # Two declarations may reach one row, which is then the first's.
    twins = (ids for other, ids in dossier.found.items() if other.model is holding.model)
    taken, before = set().union(*twins), len(known)
    for pk, *given in rows.values_list("pk", *holding.gave):
        if pk not in taken:
            known.add(pk)
        dossier.names.update(filter(None, given[:1]))
        dossier.callbacks.update(filter(None, given[1:]))
    return len(known) - before
