"""The part of a Celery worker that takes tasks from Redis, made to outlive a restart of Redis."""

from celery.worker import consumer


class Consumer(consumer.Consumer):
    def on_connection_error_after_connected(self, exc: Exception) -> None:
        # Celery 5.7 discards a lost connection and then closes it. Closing hands back the tasks
        # that the worker has yet to start, through what was discarded, and that kills the worker.
        # The sweeps queue those tasks again.
        for channel in self.connection.transport.channels:
            channel.do_restore = False
        super().on_connection_error_after_connected(exc)
