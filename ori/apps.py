from django.apps import AppConfig

from ori.celery import app as celery_app


class OriConfig(AppConfig):
    name = "ori"

    def ready(self) -> None:
        # Celery's current app is per thread; the default is what every other thread sends with.
        celery_app.set_default()
