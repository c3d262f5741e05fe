from django.db import transaction

from calls.tasks import dial_transporters, fetch_hindi_speech


def begin_dialling(tenant_id: int) -> None:
    """On commit, rather than at the next minute's sweep."""
    transaction.on_commit(lambda: dial_transporters.delay(tenant_id), robust=True)
    transaction.on_commit(lambda: fetch_hindi_speech.delay(tenant_id), robust=True)
