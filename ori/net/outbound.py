"""HTTP to addresses that a tenant typed, kept away from the operator's own network."""

import socket
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any
from urllib.parse import urlsplit

import requests
from django.conf import settings
from requests.adapters import HTTPAdapter

NAT64 = IPv6Network("64:ff9b::/96")


class ForbiddenAddress(requests.RequestException):
    """The URL is not a web address, or leads somewhere private."""


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        # Judge an IPv4 address in IPv6 clothing by the address inside.
        inner = ip_address(ip.packed[-4:]) if ip in NAT64 else ip.ipv4_mapped or ip.sixtofour
        if inner:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def check_url(url: str) -> str:
    """The IP address to connect to for this URL. Raises a `requests.RequestException`."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in {"http", "https"} or not parts.hostname:
            raise ForbiddenAddress("The address must start with http:// or https://.")
        found = socket.getaddrinfo(parts.hostname, parts.port, type=socket.SOCK_STREAM)
    except ValueError:
        raise ForbiddenAddress("That is not a valid web address.") from None
    except socket.gaierror:
        raise requests.ConnectionError(f"No server is called {parts.hostname}.") from None
    addresses = [str(each[4][0]) for each in sorted(found, key=lambda each: each[0])]
    if not settings.ORI_ALLOW_PRIVATE_URLS and not all(map(is_public, addresses)):
        raise ForbiddenAddress(
            f"{parts.hostname} is a private address. "
            "The operator can allow those with ORI_ALLOW_PRIVATE_URLS=1."
        )
    return addresses[0]


class _PinningAdapter(HTTPAdapter):
    """Connects to the very address it checked, so a second DNS answer cannot differ."""

    def build_connection_pool_key_attributes(
        self, request: requests.PreparedRequest, verify: Any, cert: Any = None
    ) -> Any:
        host, pool = super().build_connection_pool_key_attributes(request, verify, cert)
        names = {"server_hostname": host["host"]} if host["scheme"] == "https" else {}
        return {**host, "host": check_url(request.url or "")}, {**pool, **names}

    def send(self, request: requests.PreparedRequest, *args: Any, **kwargs: Any) -> Any:
        # On a copy, or a redirect would carry this Host to the next server.
        addressed = request.copy()
        addressed.headers["Host"] = urlsplit(request.url or "").netloc.rpartition("@")[2]
        response = super().send(addressed, *args, **kwargs)
        if response.is_redirect:
            # requests would read its body, of any size, even when it does not follow it.
            response.close()
        return response


def session() -> requests.Session:
    """A session that checks every request it makes, redirects included."""
    guarded = requests.Session()
    # A proxy would resolve names out of our sight, and .netrc holds the operator's passwords.
    guarded.trust_env = False
    guarded.mount("http://", _PinningAdapter())
    guarded.mount("https://", _PinningAdapter())
    return guarded
