SCHEDULES = {"tenants.events.sweep": 1, "tenants.reconcile.sweep": 1}
