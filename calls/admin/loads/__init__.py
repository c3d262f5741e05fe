from calls.admin.loads.directory import (
    CallingRulesAdmin,
    ExotelAccountAdmin,
    PastRateAdmin,
    TransporterAdmin,
)
from calls.admin.loads.loads import LoadAdmin

__all__ = [
    "CallingRulesAdmin",
    "ExotelAccountAdmin",
    "LoadAdmin",
    "PastRateAdmin",
    "TransporterAdmin",
]
