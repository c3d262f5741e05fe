import os
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

from ori.net.request_size import limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ori.settings")

# WhiteNoise reads static files synchronously, which costs little for files this small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

SOCKET_ROUTES = [
    "calls.telephony.urls.sockets",
    "calls.studio.urls.sockets",
    "calls.widget.urls.sockets",
]

application = ProtocolTypeRouter(
    {
        "http": limit_bodies(get_asgi_application()),
        "websocket": URLRouter([route for path in SOCKET_ROUTES for route in import_string(path)]),
    }
)
