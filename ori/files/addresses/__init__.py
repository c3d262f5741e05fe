"""The streets and house numbers in address files, as governments publish and owners save them."""

from ori.files.addresses.reading import Listing, read_addresses

__all__ = ["Listing", "read_addresses"]
