"""Modules that are imported at their first use.

Values show themselves, and take text, through the layers above them. Those import the values, so
this is the one way up.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["text"]


class Later:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._name), attribute)


if TYPE_CHECKING:
    from dicechess.facade import display as text
else:
    text = Later("dicechess.facade.display")
