SCHEDULES = {"knowledge.tasks.sweep": 5}
