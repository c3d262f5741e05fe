import signal
import time
from typing import Any

from django.core.management import CommandError
from django_q.brokers import get_broker
from django_q.cluster import Cluster

from ori.management.base import StandaloneCommand
from ori.ops import schedules


class Command(StandaloneCommand):
    help = "The `schedule` role's process: one Django Q cluster for slow work, and one for sweeps."

    def handle(self, *args: Any, **options: Any) -> None:
        clusters = [Cluster(), Cluster(get_broker(schedules.QUEUE))]
        # Each cluster has just taken these signals for itself alone.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, signal.default_int_handler)
        try:
            for cluster in clusters:
                cluster.start()
            while all(cluster.sentinel.is_alive() for cluster in clusters):
                time.sleep(1)
        except KeyboardInterrupt:
            return
        finally:
            for cluster in clusters:
                if cluster.sentinel and cluster.sentinel.is_alive():
                    cluster.stop_event.set()
        raise CommandError("A cluster has died.")
