"""A module whose name looks like a function's."""

from importlib import import_module
from types import ModuleType
from typing import NoReturn


class NotAFunction(ModuleType):
    """A call of `dc.validate` says what was meant."""

    def __call__(self, *given: object, **named: object) -> NoReturn:
        name = self.__name__.rpartition(".")[2]
        meant = [name] if name in self.__all__ else filter(str.islower, self.__all__)
        calls = " or ".join(f"dc.{name}.{each}(...)" for each in meant)
        raise TypeError(f"dc.{name} is a module: call {calls}")

    def __reduce__(self) -> tuple[object, ...]:
        """A user's function that goes to another process takes its modules along, by name."""
        return import_module, (self.__name__,)
