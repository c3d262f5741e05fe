SCHEDULES = {"referee.tasks.sweep": 1, "referee.erasure.erase_abandoned": 24 * 60}
