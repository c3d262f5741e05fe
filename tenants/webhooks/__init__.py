"""Outgoing webhooks: news of a business, posted to its own addresses."""
