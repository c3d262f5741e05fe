from contextlib import contextmanager

from ori.ml.chat import ChatClient, Endpoint
from tests.standins.chat import ChatServer


@contextmanager
def scripted(*script):
    """The real chat client, and the stand-in server that it talks to."""
    with ChatServer(*script) as server:
        yield ChatClient([Endpoint(server.url, "scripted")]), server
