"""Freight calls through Exotel: its status callback and its AgentStream socket."""
