SCHEDULES = {"outreach.sending.sweep": 1, "outreach.reminders.sweep": 5}
