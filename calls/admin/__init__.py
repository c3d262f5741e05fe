from calls.admin import calls, emergencies, evaluation, loads, services, widget

__all__ = ["calls", "emergencies", "evaluation", "loads", "services", "widget"]
