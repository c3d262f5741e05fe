"""One person's data as a zip: a JSON file for each kind of record, and their sound files."""

import json
import shutil
from collections import defaultdict
from datetime import datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify

from tenants.accounts import audit
from tenants.accounts.access import Visitor
from tenants.privacy.erasure import in_words
from tenants.privacy.files import files_of
from tenants.privacy.gathering import tally
from tenants.privacy.registry import Dossier


def export(
    dossier: Dossier, to: IO[bytes], *, by: Visitor | str, now: datetime, unmask: bool = False
) -> dict[str, int]:
    """Only declared fields go in: a call's state holds a load's ceiling, for one."""
    tenant, counts = dossier.tenant, tally(dossier, unmask=unmask)

    def plain(value: Any) -> str:
        if isinstance(value, datetime):
            return value.astimezone(tenant.zone).isoformat(timespec="seconds")
        return str(value)

    documents: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    for holding in dossier.found:
        if holding.exported and dossier.found[holding] and (unmask or not holding.unmasks):
            rows = dossier.held(holding).values(*holding.exported)
            documents[slugify(holding.title)] += map(_readable, rows)
    with ZipFile(to, "w", ZIP_DEFLATED) as archive:
        lost = []
        for file in files_of(dossier):
            if not file.storage.exists(str(file)):
                lost.append(str(file))
                continue
            with file.open("rb"), archive.open(str(file), "w", force_zip64=True) as copy:
                shutil.copyfileobj(file, copy)
        about = {
            "business": tenant.name,
            "exported_at": now,
            "known_by": sorted(filter(None, [*dossier.addresses, dossier.email])),
            "records": counts,
            "files_no_longer_stored": lost,
        }
        for name, content in {"about": about, **documents}.items():
            text = json.dumps(content, indent=2, ensure_ascii=False, default=plain)
            archive.writestr(f"{name}.json", text)
    audit.record(tenant, f"Exported one person's data. {in_words(tally(dossier))}", by=by)
    return counts


def _readable(row: dict[str, Any]) -> dict[str, Any]:
    return {name.replace("__", "_"): value for name, value in row.items()}
