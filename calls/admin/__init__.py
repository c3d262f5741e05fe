from calls.admin.calls import CallAdmin
from calls.admin.emergencies import EmergencyAdmin
from calls.admin.speech import SpeechServiceAdmin
from calls.costs import admin as costs
from calls.embed import admin as embed
from calls.evaluation import admin as evaluation
from calls.loads.admin import LoadAdmin

__all__ = [
    "CallAdmin",
    "EmergencyAdmin",
    "LoadAdmin",
    "SpeechServiceAdmin",
    "costs",
    "embed",
    "evaluation",
]
