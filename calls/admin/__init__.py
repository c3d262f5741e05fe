from calls.admin import costs, evaluation
from calls.admin import widget as embed
from calls.admin.calls import CallAdmin
from calls.admin.emergencies import EmergencyAdmin
from calls.admin.loads import LoadAdmin
from calls.admin.speech import SpeechServiceAdmin

__all__ = [
    "CallAdmin",
    "EmergencyAdmin",
    "LoadAdmin",
    "SpeechServiceAdmin",
    "costs",
    "embed",
    "evaluation",
]
