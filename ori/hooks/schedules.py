SCHEDULES = {
    "ori.ops.schedules.clear_expired_sessions": 24 * 60,
    "ori.ops.upgrading.forget_old_backups": 24 * 60,
}
