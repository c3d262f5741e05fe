from calls.admin.calls import CallAdmin
from calls.admin.emergencies import EmergencyAdmin
from calls.admin.speech import SpeechServiceAdmin
from calls.loads.admin import LoadAdmin

__all__ = ["CallAdmin", "EmergencyAdmin", "LoadAdmin", "SpeechServiceAdmin"]
