"""A write that is repeated under its Idempotency-Key gets the first answer, and does nothing."""

import hashlib
import json
import uuid
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tenants.api.errors import Refusal, invalid
from tenants.models.api_keys import ApiKey, ApiWrite
from tenants.scope import across_tenants

HEADER = "Idempotency-Key"
LONGEST_KEY = 255
REMEMBERED_FOR = timedelta(hours=24)
# A request that has run this long died with its server, and a repeat may take over.
ABANDONED_AFTER = timedelta(minutes=5)


def once(request: HttpRequest, key: ApiKey, run: Callable[[str], HttpResponse]) -> HttpResponse:
    """`run` is handed a name for this write, which is the same when it is tried again."""
    if not request.headers.get(HEADER):
        return run(f"api:{uuid.uuid4().hex}")
    write, is_ours = _claim(request, key, timezone.now())
    if not is_ours:
        return _replay(write)
    response = run(f"api:{write.reference.hex}")
    this = ApiWrite.objects.filter(pk=write.pk)
    if response.status_code >= 500:
        # It may be half done, so its name is kept for the next try.
        this.update(status=response.status_code, running_until=timezone.now())
    elif response.status_code >= 400:
        this.delete()
    else:
        answer = response.content.decode()
        this.update(status=response.status_code, running_until=None, response=answer)
    return response


def _claim(request: HttpRequest, key: ApiKey, now: datetime) -> tuple[ApiWrite, bool]:
    given = request.headers[HEADER]
    if len(given) > LONGEST_KEY or not given.isprintable():
        raise invalid({HEADER: f"Use at most {LONGEST_KEY} printable characters."})
    fingerprint, lease = _fingerprint(request, key), now + ABANDONED_AFTER
    write, created = ApiWrite.objects.get_or_create(
        tenant=key.tenant,
        idempotency_key=given,
        defaults={"fingerprint": fingerprint, "running_until": lease},
    )
    if write.fingerprint != fingerprint:
        detail = f"That {HEADER} was used for a different request."
        raise Refusal(422, detail, code="idempotency_key_reused")
    abandoned = ApiWrite.objects.filter(pk=write.pk, running_until__lte=now)
    return write, created or abandoned.update(running_until=lease) > 0


def _replay(write: ApiWrite) -> HttpResponse:
    if write.running_until:
        detail = f"A request with that {HEADER} is still running. Try again shortly."
        raise Refusal(409, detail, code="in_progress", headers={"Retry-After": "1"})
    return HttpResponse(
        write.response,
        status=write.status,
        content_type="application/json; charset=utf-8",
        headers={"Idempotent-Replayed": "true"},
    )


def _fingerprint(request: HttpRequest, key: ApiKey) -> str:
    """Of who asks what, however they order their JSON or separate their form's parts."""
    content: object
    if request.content_type == "multipart/form-data":
        files = []
        for field, uploads in request.FILES.lists():
            for upload in uploads:
                digest = hashlib.sha256()
                for chunk in upload.chunks():
                    digest.update(chunk)
                upload.seek(0)
                files.append([field, upload.name, digest.hexdigest()])
        content = [dict(request.POST.lists()), sorted(files)]
    else:
        content = request.body.hex()
        with suppress(ValueError, RecursionError):
            content = json.loads(request.body)
    asked = json.dumps([key.pk, request.method, request.get_full_path(), content], sort_keys=True)
    return hashlib.sha256(asked.encode()).hexdigest()


def sweep(now: datetime | None = None) -> None:
    with across_tenants():
        ApiWrite.objects.filter(created_at__lt=(now or timezone.now()) - REMEMBERED_FOR).delete()
