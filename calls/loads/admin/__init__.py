from calls.loads.admin.directory import (
    CallingRulesAdmin,
    ExotelAccountAdmin,
    PastRateAdmin,
    TransporterAdmin,
)
from calls.loads.admin.loads import LoadAdmin

__all__ = [
    "CallingRulesAdmin",
    "ExotelAccountAdmin",
    "LoadAdmin",
    "PastRateAdmin",
    "TransporterAdmin",
]
