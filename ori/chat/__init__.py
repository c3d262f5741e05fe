"""The one chat-model client. It is handed its endpoints and budget, and never holds a tool."""

from ori.chat.client import ChatClient
from ori.chat.endpoint import Endpoint
from ori.chat.protocols import Budget, Chat, CutShort, Message, Reservation

__all__ = ["Budget", "Chat", "ChatClient", "CutShort", "Endpoint", "Message", "Reservation"]
