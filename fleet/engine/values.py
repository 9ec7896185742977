"""The type of what a Fleet holds: ships unless it says otherwise, as in `Fleet[int]`."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:  # Python 3.11's own TypeVar takes no default
    import typing_extensions

    from fleet.ship import Ship

    Value = typing_extensions.TypeVar("Value", default=Ship)
else:
    Value = TypeVar("Value")
