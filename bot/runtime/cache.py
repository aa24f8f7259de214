"""Caches that are bounded by the bytes that they hold. The least recently used entry goes first."""

from sys import getsizeof
from typing import Any

from cachebox import LRUCache

_SLOT_BYTES = 250  # the cache's own record of an entry, and its key
_WORD_BYTES = 65  # a short string, less its letters, and its place in a list


def sized_cache(limit: float) -> LRUCache[Any, Any]:
    """Threads may share it. Storing an entry that is over the limit raises OverflowError."""
    return LRUCache(int(limit), getsizeof=lambda key, value: _SLOT_BYTES + size_of(value))


def size_of(value: Any) -> int:
    """The bytes of a value and its parts. Parts that are shared are counted for each holder."""
    if known := getattr(value, "nbytes", 0):  # arrays, and whatever knows a quicker way
        return int(known)
    if isinstance(value, tuple | list):
        if value and type(value[0]) is type(value[-1]) is str:  # far quicker than one by one
            return _WORD_BYTES * len(value) + getsizeof("".join(value))
        return getsizeof(value) + sum(map(size_of, value))
    if isinstance(value, dict):
        return getsizeof(value) + size_of([*value]) + size_of([*value.values()])
    return size_of(vars(value)) if hasattr(value, "__dict__") else getsizeof(value)
