"""Ori as an MCP server. Each app lists its tools in its `hooks/mcp.py`, as `tools`."""
