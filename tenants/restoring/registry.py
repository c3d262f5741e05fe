"""What an app's `hooks/restoring.py` declares. Each function runs in one business's scope."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from tenants.models import Tenant
from tenants.privacy.ledger import Page

MAY_HAVE_GONE = "A backup was restored, and it may have gone since that was made."


@dataclass(frozen=True)
class Restored:
    tenant: Tenant
    made_at: datetime
    now: datetime
    standing: Page
    # Whether the ledger has everything since the backup.
    is_whole: bool
    # Every number and WhatsApp id in the restored rows.
    addresses: set[str]


Step = Callable[[Restored], object]

# What the ledger keeps. Each may meet an earlier release's tables, so it names its columns.
facts: list[Callable[[], Iterable[str]]] = []
opt_outs: list[Callable[[], dict[str, datetime]]] = []

# First the ledger is obeyed, and work that the backup caught half done is finished.
catching_up: list[Step] = []
# Then people are erased again. Last, whatever may have left Ori since is kept from leaving twice.
settling: list[Step] = []
