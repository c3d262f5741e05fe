"""Readers turn words into commands: parsers for values, and learned models for meaning."""
