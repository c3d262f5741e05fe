"""The part of a Celery worker that takes tasks from Redis, made to outlive a restart of Redis.

Celery 5.7 discards a lost connection and then uses it twice more. Either use raises an
AttributeError, which would end the worker.
"""

from typing import Any

from celery.worker import consumer


class Consumer(consumer.Consumer):
    connection: Any
    connection_errors: tuple[type[Exception], ...]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A task that was waiting for a thread is acknowledged on the connection that it came by.
        self.connection_errors += (AttributeError,)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        # Closing would hand back the tasks that have yet to start. The sweeps queue them again.
        for channel in self.connection.transport.channels:
            channel.do_restore = False
        super().on_connection_error_after_connected(exc)
