SCHEDULES = {
    "calls.telephony.on_call.ring_on_call": 1,
    "calls.evaluation.background.sweep": 1,
    "calls.telephony.dialling.dial_everyone_due": 1,
    "calls.conversation.daily_summary.sweep": 5,
    "calls.numbers.missed.sweep": 2,
    "calls.telephony.voicemail.download_missing": 1,
    "calls.voice.watchdog.end_dead_calls": 1,
    "calls.voice.watchdog.honour_stranded_yeses": 1,
}
