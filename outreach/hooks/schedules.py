SCHEDULES = {
    "outreach.inbound.replying.sweep": 1,
    "outreach.inbound.attachments.sweep": 1,
    "outreach.campaigns.pacing.resume_drafting": 30,
    "outreach.campaigns.pacing.sweep": 1,
    "outreach.sending.emails.sweep": 5,
    "outreach.notices.reminders.sweep": 5,
    "outreach.sending.send.sweep": 1,
    "outreach.threads.sheets.sweep": 5,
}
