"""What the cache holds is pickled, and may outlast the release that put it there."""

from typing import Any

from django.core.cache.backends.redis import RedisSerializer


class Serializer(RedisSerializer):
    def loads(self, data: Any) -> Any:
        """A value whose class has since moved or gone counts as expired."""
        try:
            return super().loads(data)
        except (ImportError, AttributeError):
            return None
