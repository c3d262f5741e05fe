import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Model

log = logging.getLogger(__name__)


@contextmanager
def quiet_errors(row: Model) -> Iterator[None]:
    """Log an error without its message, which may quote a draft, and keep it out of the admin."""
    try:
        yield
    except Exception as error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("%s %s: %s\n%s", type(row).__name__, row.pk, type(error).__name__, frames)
