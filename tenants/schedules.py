SCHEDULES = {
    "tenants.calendars.following.sweep": 2,
    "tenants.calendars.reading_ahead.sweep": 1,
    "tenants.events.sweep": 1,
    "tenants.reconcile.sweep": 1,
    "tenants.restoring.recovery.sweep": 1,
    "tenants.webhooks.delivery.sweep": 1,
    "tenants.webhooks.delivery.forget_old": 24 * 60,
    "tenants.api.idempotency.sweep": 60,
    "tenants.privacy.retention.sweep": 24 * 60,
}
