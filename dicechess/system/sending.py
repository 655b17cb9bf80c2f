"""Send work to another process, with the user's own modules as they now are.

A worker imports each such module by name. Then it gets all that the module and its classes hold,
functions too. What cannot be pickled stays as the import made it.
"""

import io
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, reduce, singledispatch
from importlib import import_module
from operator import getitem
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import cloudpickle

from dicechess.errors import DiceChessError
from dicechess.house.rule import HouseRule
from dicechess.support.by_value import (
    CACHED,
    PYTHON,
    ByValue,
    by_value,
    new_token,
    opened,
    unsendable,
)
from dicechess.system.modules import Package, import_packages, is_own, package_of

THIS_PROCESS = new_token()
LOCKS = {type(make()): make for make in (threading.Lock, threading.RLock)}
DISPATCHER = singledispatch(len).__code__  # type: ignore[attr-defined]
IMPORTS_ANYTHING = {"import_module", "__import__", "modules"}
READS_ANY_GLOBAL = {"globals", "eval", "exec"}
OF_THE_IMPORTER = {"__builtins__", "__loader__", "__spec__", "__path__", "__file__", "__cached__"}
Route = tuple[Any, ...]  # a module's name, and then the key of each part on the way to a value
Rules = dict[bytes, HouseRule]


class Sent(NamedTuple):
    content: bytes
    packages: list[Package]
    python: str = PYTHON
    process: bytes = THIS_PROCESS


def _parts(value: Any) -> Any:
    return value if isinstance(value, dict | list | tuple) else vars(value)


def _follow(route: Route) -> Any:
    return reduce(lambda value, key: _parts(value)[key], route[1:], sys.modules[route[0]])


def _likeness(value: object) -> tuple[str, object]:
    return type(value).__qualname__, getattr(value, "__code__", None)


def _as_imported(route: Route, likeness: object) -> Any:
    """The worker's own copy of what cannot be pickled, unless that is something else."""
    with suppress(LookupError, TypeError):
        if _likeness(found := _follow(route)) == likeness:
            return found
    name = ".".join(map(str, route))
    raise DiceChessError(f"{name} cannot be pickled, and is not what importing its module makes")


def _function_in(module: str, code: CodeType, closure: Any) -> FunctionType:
    return FunctionType(code, vars(sys.modules[module]), closure=closure)


def _dispatcher(registry: dict[type, Callable[..., Any]]) -> Callable[..., Any]:
    function = singledispatch(registry[object])
    for kind, each in registry.items():
        function.register(kind, each)
    return function


def _blank(kind: type[Exception]) -> Exception:
    return kind.__new__(kind)


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return {name.partition(".")[0] for name in code.co_names}.union(*inner)


class Sender:
    """It pickles some work, and finds the modules and the house rules that this needs."""

    def __init__(self) -> None:
        self.rules: Rules = {}
        self._is_own = cache(is_own)
        self._needed: dict[str, None] = {}
        self._stays: dict[int, Route] = {}
        self._all_globals: dict[int, dict[str, Any]] = {}
        self._subject = "the work"

    def _needs(self, module: object) -> bool:
        """Whether a module is the user's own. If so, its package will be sent."""
        if is_needed := self._is_own(package := str(module).partition(".")[0]):
            self._needed[package] = None
        return is_needed

    def _dumps(self, content: object) -> bytes:
        reduced = self._reduced

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def reducer_override(self, each: Any) -> Any:
                found = reduced(self, each)
                return super().reducer_override(each) if found is None else found

        Pickler(file := io.BytesIO()).dump(content)
        return file.getvalue()

    def _can_pickle(self, value: object) -> bool:
        with suppress(Exception):
            return bool(self._dumps(value))
        return False

    def _reduced(self, pickler: Any, each: Any) -> Any:
        if id(each) in self._stays:
            return _as_imported, (self._stays[id(each)], _likeness(each))
        if isinstance(each, HouseRule):
            self.rules[each.token] = each
        if isinstance(each, ByValue):  # all in one pickle, so that they share their modules
            self._subject = each.name
            return getitem, ([each.content], 0)
        if type(each) in LOCKS:
            return LOCKS[type(each)], ()
        if isinstance(each, ModuleType) and self._needs(each.__name__):
            return import_module, (each.__name__,)
        if isinstance(each, type) and self._needs(each.__module__):
            return None if "<locals>" in each.__qualname__ else NotImplemented
        if isinstance(each, CACHED) and self._is_users(each.__module__):
            return by_value(each)
        if isinstance(each, Exception) and type(each).__reduce__ is Exception.__reduce__:
            # Pickle would call it with its `args`, which need not be what it takes.
            return _blank, (type(each),), vars(each) | {"args": each.args}
        return self._reduced_function(pickler, each) if isinstance(each, FunctionType) else None

    def _is_users(self, module: str) -> bool:
        return self._needs(module) or module == "__main__" or module not in sys.modules

    def _reduced_function(self, pickler: Any, function: Any) -> Any:
        if function.__code__ is DISPATCHER and self._is_users(function.__module__):
            return _dispatcher, (dict(function.registry),)
        home = function.__globals__.get("__name__")
        names = _names_in(function.__code__) if self._is_users(home) else set()
        may_import_any = function is import_module or names & IMPORTS_ANYTHING
        for name in sys.modules.copy() if may_import_any else names:
            self._needs(name)
        is_in_a_module = self._needs(home) and vars(sys.modules[home]) is function.__globals__
        if not (is_in_a_module or names & READS_ANY_GLOBAL):
            return None
        make, given, (own, slots), *rest = pickler._dynamic_function_reduce(function)
        if is_in_a_module:
            make, given = _function_in, (home, function.__code__, given[-1])
        slots["__globals__"] = {} if is_in_a_module else self._picklable(function.__globals__)
        return make, given, (own, slots), *rest

    def _picklable(self, names: dict[str, Any]) -> dict[str, Any]:
        """Of a script or a notebook, all the globals that can be sent."""
        if id(names) not in self._all_globals:
            found = self._all_globals[id(names)] = {}
            found |= {name: each for name, each in [*names.items()] if self._can_pickle(each)}
        return self._all_globals[id(names)]

    def _entries(self, route: Route) -> Iterator[tuple[Route, str, object]]:
        """What a module or a class holds, and so do the classes that it defines."""
        for name, value in list(vars(_follow(route)).items()):
            is_of_python = route[1:] and name.startswith("__") and not callable(value)
            if isinstance(value, type) and value.__module__ == route[0]:
                is_home = value.__qualname__.split(".") == [*route[1:], name]
                yield from self._entries((*route, name)) if is_home else ()
            if not (name in OF_THE_IMPORTER or is_of_python):
                self._note_what_stays((*route, name), value, ())
                yield route, name, value

    def _note_what_stays(self, route: Route, value: Any, above: tuple[int, ...]) -> None:
        """The parts of `value` that cannot be pickled, each with its route."""
        if id(value) in above or self._can_pickle(value):
            return
        is_plain = isinstance(value, SimpleNamespace) or self._needs(type(value).__module__)
        if isinstance(value, dict | list | tuple) or (is_plain and hasattr(value, "__dict__")):
            parts = _parts(value)
            for key, part in parts.items() if isinstance(parts, dict) else enumerate(parts):
                self._note_what_stays((*route, key), part, (*above, id(value)))
        else:
            self._stays[id(value)] = route

    def alone(self, content: object) -> Sent:
        """Pickle what goes back to the user's process, whose modules must stay as they are."""
        return Sent(self._dumps(((), content)), [])

    def sent(self, content: object, *, with_files: bool = False) -> Sent:
        packages: list[Package] = []
        entries: list[tuple[Route, str, object]] = []
        self._can_pickle(content)  # which finds the modules that it needs
        while len(packages) < len(self._needed):  # one may need another
            packages.append(package_of([*self._needed][len(packages)], with_files=with_files))
            entries += (each for name in packages[-1].modules for each in self._entries((name,)))
        try:
            return Sent(self._dumps((entries, content)), packages)
        except Exception as error:
            raise unsendable(self._subject, error) from None


def received(sent: Sent) -> Any:
    """The content. A thread of the process that sent it has the modules as they are."""

    def load(pickled: bytes) -> Any:
        is_elsewhere = sent.process != THIS_PROCESS
        import_packages(sent.packages if is_elsewhere else [])
        try:
            entries, content = pickle.loads(pickled)
        except AttributeError as error:
            raise DiceChessError(f"a module no longer matches its file: {error}") from None
        for route, name, value in entries if is_elsewhere else ():
            (type if route[1:] else ModuleType).__setattr__(_follow(route), name, value)
        return content

    return opened(sent.content, "the work", sent.python, load)


def dumps_naming(rules: Rules, value: object) -> bytes:
    """Pickle a unit or a result, with only the tokens of the house rules that both sides have."""

    class Pickler(pickle.Pickler):
        def persistent_id(self, each: Any) -> bytes | None:
            return each.token if type(each) is HouseRule and each.token in rules else None

    (Pickler if rules else pickle.Pickler)(file := io.BytesIO()).dump(value)
    return file.getvalue()


def loads_naming(rules: Rules, pickled: bytes) -> Any:
    class Unpickler(pickle.Unpickler):
        def persistent_load(self, token: bytes) -> HouseRule:
            return rules[token]

    return Unpickler(io.BytesIO(pickled)).load()
