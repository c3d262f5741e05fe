SCHEDULES = {
    "outreach.answering.sweep": 1,
    "outreach.attachments.fetching.sweep": 1,
    "outreach.campaigns.pacing.resume_drafting": 30,
    "outreach.campaigns.pacing.sweep": 1,
    "outreach.emails.sweep": 5,
    "outreach.reminders.sweep": 5,
    "outreach.sending.sweep": 1,
    "outreach.sheets.sweep": 5,
}
