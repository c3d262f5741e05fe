"""The HTTP API and MCP: what every app's routes share, and this app's own.

Start at `routes`.
"""
