from calls.admin.calls import CallAdmin
from calls.admin.emergencies import EmergencyAdmin
from calls.admin.speech import SpeechServiceAdmin

__all__ = ["CallAdmin", "EmergencyAdmin", "SpeechServiceAdmin"]
