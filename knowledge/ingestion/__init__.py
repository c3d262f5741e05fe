"""Keeping a collection in step with its files and sites. Start at `sync`."""
