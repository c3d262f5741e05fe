"""Running a deployment: its processes, health, logs, schedules, backups and upgrades.

Start at `roles`, which lists the processes. `embedded` installs and runs PostgreSQL and Redis.
"""
