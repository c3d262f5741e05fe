"""Ori as an MCP server. Each app lists its tools in its `mcp.py`, as `tools`."""
