"""A business's address list. It is replaced whole, and an upload is kept only until it is read."""

import shutil
from collections.abc import Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction
from django.utils import timezone
from django_q.tasks import async_task

from ori.files.addresses import Listing, read_addresses
from ori.files.plaintext import Unreadable, tidy
from tenants.models import AddressLoad, Street, Tenant
from tenants.scope import tenant_scope

LOCK = 0x4F726941


@transaction.atomic
def replace_streets(
    tenant: Tenant, streets: Mapping[tuple[str, str], list[str]], now: datetime
) -> None:
    """With none, it clears the list."""
    take_turn(tenant)
    Street.objects.filter(tenant=tenant).delete()
    Street.objects.bulk_create(
        (
            Street(tenant=tenant, name=name, town=town, numbers=numbers)
            for (name, town), numbers in streets.items()
        ),
        batch_size=1000,
    )
    AddressLoad.objects.filter(tenant=tenant).delete()
    # Last, as this locks the row that bookings wait on.
    Tenant.objects.filter(pk=tenant.pk).update(addresses_loaded_at=now)
    tenant.addresses_loaded_at = now


def take_turn(tenant: Tenant) -> None:
    """Until the transaction ends, nobody else changes this business's list or its upload."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [LOCK, tenant.pk])


# A larger one is read by a worker.
READ_AT_ONCE_KB = 200


def upload(tenant: Tenant, file: "UploadedFile[bytes]", *, region: str) -> None:
    """It takes the place of any upload that is still being read."""
    stored = default_storage.save(f"addresses/{uuid4().hex}", file)
    with transaction.atomic():
        take_turn(tenant)
        AddressLoad.objects.filter(tenant=tenant).delete()
        load = AddressLoad.objects.create(tenant=tenant, name=tidy(file.name or "")[:200])
    task = (tenant.pk, load.pk, stored, region)
    if (file.size or 0) <= READ_AT_ONCE_KB * 1024:
        read_upload(*task)
    else:
        transaction.on_commit(partial(async_task, "tenants.tasks.read_upload", *task))


def read_upload(tenant_id: int, load_id: int, stored: str, region: str) -> None:
    with tenant_scope(tenant_id):
        waiting = AddressLoad.objects.filter(pk=load_id, status=AddressLoad.Status.READING)
        try:
            if load := waiting.select_related("tenant").first():
                _finish(load, _read(load.tenant, stored, region))
        except Unreadable as problem:
            waiting.update(status=AddressLoad.Status.FAILED, report=f"{problem}.")
        except Exception:
            waiting.update(status=AddressLoad.Status.FAILED, report="Ori failed. Send it again.")
            raise
        finally:
            default_storage.delete(stored)


def _read(tenant: Tenant, stored: str, region: str) -> Listing:
    with default_storage.open(stored) as source, NamedTemporaryFile() as copy:
        shutil.copyfileobj(source, copy)
        copy.flush()
        return read_addresses(
            [Path(copy.name)], area=[] if tenant.postal_prefixes else tenant.towns, region=region
        )


@transaction.atomic
def _finish(load: AddressLoad, listing: Listing) -> None:
    take_turn(load.tenant)
    if AddressLoad.objects.filter(pk=load.pk).exists():  # Or it was cleared or replaced meanwhile.
        replace_streets(load.tenant, listing.streets, timezone.now())
        load.status = AddressLoad.Status.LOADED
        load.report = "\n".join([str(listing), *listing.notes, *listing.problems])
        load.save()
