"""A bounded cache for one object's method."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakMethod

Result = TypeVar("Result")


def remembered(method: Callable[..., Result], size: int) -> Callable[..., Result]:
    """Unlike `lru_cache` on a bound method, it lets the object go as soon as it is replaced."""
    reference: Any = WeakMethod(method)
    return lru_cache(maxsize=size)(lambda *arguments: reference()(*arguments))
