"""Lets a plain value have a picture in a notebook without importing the code that draws it."""

from functools import singledispatch
from typing import Any

Bundle = tuple[dict[str, Any], dict[str, Any]]


@singledispatch
def bundle(value: object) -> Bundle:
    """Jupyter's (data, metadata) for a value. `drawing` and `widgets` register the rich ones."""
    return {"text/plain": repr(value)}, {}


class Shown:
    """Base of the values that a notebook shows through `bundle`."""

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        return bundle(self)
