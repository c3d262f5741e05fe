SCHEDULES = {"referee.tasks.sweep": 1, "referee.papers.erasure.erase_abandoned": 24 * 60}
