SCHEDULES = {
    "tenants.scheduling.outside_changes.sweep": 2,
    "tenants.scheduling.calendars.reading_ahead.sweep": 1,
    "tenants.events.outbox.sweep": 1,
    "tenants.scheduling.reconcile.sweep": 1,
    "tenants.restoring.recovery.sweep": 1,
    "tenants.events.webhooks.sweep": 1,
    "tenants.events.webhooks.forget_old": 24 * 60,
    "tenants.api.idempotency.sweep": 60,
    "tenants.privacy.retention.sweep": 24 * 60,
}
