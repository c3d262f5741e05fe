"""The streets and house numbers in address files, as governments publish and owners save them."""

from ori.address_files.reading import Listing, read_addresses

__all__ = ["Listing", "read_addresses"]
