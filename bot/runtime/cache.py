"""Caches that are bounded by the bytes that they hold. The least recently used entry goes first."""

from sys import getsizeof
from typing import Any

from cachebox import LRUCache

_SLOT_BYTES = 100  # the cache's own record of an entry


def sized_cache(limit: float) -> LRUCache[Any, Any]:
    """Threads may share it. Storing an entry that is over the limit raises OverflowError."""
    return LRUCache(int(limit), getsizeof=lambda key, value: _SLOT_BYTES + size_of((key, value)))


def size_of(value: Any) -> int:
    """The bytes of a value and its parts. Parts that are shared are counted for each holder."""
    if isinstance(value, dict):
        return getsizeof(value) + size_of([*value]) + size_of([*value.values()])
    if isinstance(value, list | tuple):
        if value and type(value[0]) is type(value[-1]) is str:  # far quicker than one by one
            return (8 + getsizeof("") + 8) * len(value) + getsizeof("".join(value))
        if value and type(value[0]) is type(value[-1]) is int:
            largest: int = max(value)  # Python shares the numbers up to 256
            return getsizeof(value) + getsizeof(largest) * len(value) * (largest > 256)
        return getsizeof(value) + sum(map(size_of, value))
    if hasattr(value, "nbytes"):  # arrays, and whatever keeps its own tally
        return int(value.nbytes)
    return size_of(vars(value)) if hasattr(value, "__dict__") else getsizeof(value)
