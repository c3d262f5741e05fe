"""Telling others what happened: higher apps by `outbox`, and outsiders by `webhooks`."""
