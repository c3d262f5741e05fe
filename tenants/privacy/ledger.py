"""What must outlast the database, kept in the file storage and left out of backups.

    ledger/INSTALLATION/unbroken                   a token, which each backup repeats
    ledger/INSTALLATION/BUSINESS/standing-….json   how things stand, replaced as they change
    ledger/INSTALLATION/BUSINESS/erasure-….json    one for each person erased

The only numbers in it are opt-outs. All else is a mark: a hash under the secret key, which picks
a row out of a restored database and says nothing by itself.
"""

import hmac
import os
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db.migrations.recorder import MigrationRecorder
from pydantic import BaseModel, Field, ValidationError

from ori.ops.backups import LEDGER

STANDING, ERASURE = "standing-", "erasure-"


def mark(fact: str) -> str:
    return _hashed(settings.SECRET_KEY, fact)


def marks_of(fact: str) -> set[str]:
    """Under each key that it may have been written with."""
    return {_hashed(key, fact) for key in [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]}


def _hashed(key: str | bytes, fact: str) -> str:
    return hmac.digest(os.fsencode(key), f"ori ledger {fact}".encode(), "sha256")[:16].hex()


class Page(BaseModel):
    # Shows whether the marks were made with a key that Ori still has.
    key: str = Field(default_factory=lambda: mark("key"))
    marks: set[str] = set()
    opt_outs: dict[str, datetime] = {}
    erased_at: datetime | None = None
    # The names of erased rows, such as "tenants.contact:7".
    rows: list[str] = []

    def has(self, fact: str) -> bool:
        return not self.marks.isdisjoint(marks_of(fact))


class Ledger(BaseModel):
    """One business's pages."""

    standing: Page = Field(default_factory=Page)
    erasures: list[Page] = []
    is_legible: bool = True


def read(tenant_id: int) -> Ledger:
    ledger, folder = Ledger(), _folder(tenant_id)
    for name in _files_in(folder):
        try:
            with default_storage.open(folder + name) as file:
                page = Page.model_validate_json(file.read())
        except ValidationError:
            ledger.is_legible = False
            continue
        ledger.is_legible &= page.key in marks_of("key")
        if page.erased_at:
            ledger.erasures.append(page)
        else:
            ledger.standing.marks |= page.marks
            ledger.standing.opt_outs |= page.opt_outs
    return ledger


def write_standing(tenant_id: int, facts: Iterable[str], opt_outs: dict[str, datetime]) -> None:
    folder, page = _folder(tenant_id), Page(marks=set(map(mark, facts)), opt_outs=opt_outs)
    contents = repr([page.key, sorted(page.marks), sorted(opt_outs)])
    name = f"{STANDING}{sha256(contents.encode()).hexdigest()[:16]}.json"
    earlier = {each for each in _files_in(folder) if each.startswith(STANDING)}
    if name not in earlier and (page.marks or opt_outs):
        default_storage.save(folder + name, ContentFile(page.model_dump_json().encode()))
    for each in earlier - {name}:
        default_storage.delete(folder + each)


def write_erasure(tenant_id: int, facts: Iterable[str], rows: list[str], at: datetime) -> None:
    page = Page(marks=set(map(mark, facts)), rows=rows, erased_at=at)
    name = f"{_folder(tenant_id)}{ERASURE}{uuid4().hex}.json"
    default_storage.save(name, ContentFile(page.model_dump_json().encode()))


def token() -> str:
    """While this stays as a backup gives it, the ledger has missed nothing since that backup."""
    if not default_storage.exists(name := _token_file()):
        default_storage.save(name, ContentFile(uuid4().hex.encode()))
    with default_storage.open(name) as file:
        return str(file.read().decode())


def note_a_gap() -> None:
    default_storage.delete(_token_file())


def _token_file() -> str:
    return f"{_root()}unbroken"


def _folder(tenant_id: int) -> str:
    return f"{_root()}{tenant_id}/"


def _root() -> str:
    """Named for the database's first moment, which its backups share and a new one does not."""
    begun = MigrationRecorder.Migration.objects.order_by("pk").values_list("applied", flat=True)[0]
    return f"{LEDGER}{begun:%Y%m%d-%H%M%S-%f}/"


def _files_in(folder: str) -> list[str]:
    try:
        return default_storage.listdir(folder)[1]
    except FileNotFoundError:
        return []
