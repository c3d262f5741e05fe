"""The one chat-model client. It is handed its endpoints and budget, and never holds a tool."""

from ori.ml.chat.client import ChatClient
from ori.ml.chat.protocols import Budget, Chat, CutShort, Endpoint, Message, Reservation

__all__ = ["Budget", "Chat", "ChatClient", "CutShort", "Endpoint", "Message", "Reservation"]
