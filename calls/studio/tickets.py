"""The signed token that tells the call socket which business is being rung, and by whom."""

from dataclasses import asdict, dataclass

from django.core import signing

LIFETIME_S = 60
_SALT = "calls.studio.ticket"


@dataclass(frozen=True)
class Ticket:
    tenant_id: int
    user_id: int
    caller_number: str
    lying_model: bool
    load_id: int | None = None
    negotiation_id: int | None = None
    is_real: bool = False

    def sign(self) -> str:
        return signing.dumps(asdict(self), salt=_SALT)


def read_ticket(token: str) -> Ticket | None:
    try:
        return Ticket(**signing.loads(token, salt=_SALT, max_age=LIFETIME_S))
    except signing.BadSignature:
        return None
