"""The Celery application. A task goes to the `text` queue unless it names `voice`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ori.settings")

app = Celery("ori")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
