"""What a paper says, as statements that can each be checked alone."""

from referee.claims.claim import Claim
from referee.claims.splitting import split_claims

__all__ = ["Claim", "split_claims"]
