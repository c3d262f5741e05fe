"""The Celery application. A task goes to the `text` queue unless it names `voice`.

A task waits in Redis under its name, so one outside an app's `tasks.py` spells its name out, and
keeps it wherever its code moves.
"""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ori.settings")

app = Celery("ori")
app.config_from_object("django.conf:settings", namespace="CELERY")
# However Redis goes away, and for however long, a worker waits for it.
app.conf.update(
    worker_consumer="ori.ops.reconnecting:Consumer",
    broker_connection_max_retries=None,
    broker_channel_error_retry=True,
)
app.autodiscover_tasks()
