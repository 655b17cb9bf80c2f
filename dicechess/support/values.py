"""The boundary of a value: what comes from outside becomes its declared type, or is refused.

`@value` guards a constructor and `@checked` a function; `converted` does one argument. A value does
not know how it is read, checked, printed or drawn. Other modules register that here.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cache, partial, singledispatch, wraps
from itertools import chain, repeat
from math import inf
from operator import call
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NoReturn,
    ParamSpec,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from dicechess.errors import DiceChessError, IllegalMove, LimitError, ParseError
from dicechess.support.text import bounded_list, quoted

T = TypeVar("T")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
OnProgress = Callable[[float, float | None], object]  # it hears how much is done, and of how much
LARGEST = 10**12  # of a count of games, cases or seconds
Convert = Callable[[Any], Any]
MAX_DEPTH = 50
READERS: dict[object, Convert] = {}
FIELD_READERS: dict[object, dict[str, Convert]] = {}
Count = Annotated[int, 0]  # the least that it may be


@singledispatch
def show(value: object) -> str:
    """The text that `str` gives for a value."""
    return repr(value)


@singledispatch
def show_repr(value: object) -> str:
    """The text that `repr` gives for a value."""
    return object.__repr__(value)


@singledispatch
def show_svg(value: object) -> str:
    """The picture that a notebook shows for a value."""
    raise NotImplementedError


@singledispatch
def check(value: object) -> None:
    """Refuse a value whose parts do not go together."""


class Drawn:
    """A base for what a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(show_svg(self))


def reads(kind: object) -> Callable[[F], F]:
    """Register the function that makes a `kind` of value from text."""

    def register(reader: F) -> F:
        READERS[kind] = reader
        return reader

    return register


def reads_fields(kind: type, **readers: Convert) -> None:
    """Register the functions that read some fields of a `kind` of value."""
    FIELD_READERS[kind] = readers
    _converters.cache_clear()


class Word(StrEnum):
    """One of a few words. Any other is refused with the choices."""

    @classmethod
    def _missing_(cls, given: object) -> NoReturn:
        raise ParseError(cls.__name__.lower(), f"{quoted(given)} is not one of {', '.join(cls)}")

    def __repr__(self) -> str:
        return f"dc.{self.name}"


def trusted(kind: type[T], *parts: object) -> T:
    """Make a tuple of this kind quickly, from parts that are checked already."""
    made: T = tuple.__new__(kind, parts)  # type: ignore[type-var]
    return made


def changed(original: T, **fields: object) -> T:
    """A copy with other fields, as by `dataclasses.replace`, which checks none of them."""
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **fields)
    return copy


def whole(given: Any, field: str, least: int | None = None) -> int:
    """The int that `given` equals, as a NumPy integer does."""
    with suppress(TypeError, ValueError, OverflowError):
        if int(given) == given and (least is None or given >= least):
            return int(given)
    bound = "" if least is None else f", {least} or more"
    raise ParseError(field, f"{quoted(given)} is not a whole number{bound}")


def positive(given: T, field: str) -> T:
    if not (isinstance(given, int | float) and 0 < given < inf):
        raise ParseError(field, f"{quoted(given)} is not a number above 0")
    if given > LARGEST:
        raise LimitError(field, f"more than the limit of {LARGEST:,}")
    return given


def within_limit(depth: int | None) -> int:
    if depth is None:
        raise DiceChessError("give a depth or rolls: the tree has no end")
    if depth > MAX_DEPTH:
        raise LimitError("depth", f"more than the limit of {MAX_DEPTH} plies")
    return depth


def among(choices: Sequence[Any], field: str, why: str) -> Convert:
    """A reader that takes only one of `choices`."""

    def convert(given: Any) -> Any:
        if given not in choices:
            raise ParseError(field, f"{quoted(given)} {why}")
        return type(choices[0])(given)

    return convert


def converted(kind: type[T], given: object) -> T:
    """The `kind` of value that `given` stands for: a plain tuple, or what its reader takes."""
    if isinstance(given, kind):
        return given
    make: Callable[..., T] = kind
    name = kind.__name__
    if issubclass(kind, tuple) and isinstance(given, Iterable) and not isinstance(given, str):
        with suppress(TypeError):
            return (
                make(*bounded_list(given, name.lower()))
                if hasattr(kind, "_fields")
                else make(given)
            )
    elif reader := READERS.get(kind):
        return cast(T, reader(given))
    raise ParseError(name.lower(), f"{quoted(given)} is not a {name}")


def _as_it_is(given: T) -> T:
    return given


def _converter(field: str, hint: Any) -> Convert:
    """The function that converts a value to a type. A union stands for its first member."""
    form = get_origin(hint)
    parts = get_args(hint)
    if form in (Union, UnionType):
        convert = _converter(field, parts[0])
        return lambda given: None if given is None and NoneType in parts else convert(given)
    if form in (frozenset, tuple, Iterable):
        convert = _converter(field, parts[0])
        collect = tuple if form is Iterable else form
        return lambda given: collect(map(convert, bounded_list(given, field)))
    if hint is int or form is Annotated:
        return partial(whole, field=field, least=parts[1] if parts else None)
    if hint is bool:
        return among((True, False), field, "is not True or False")
    return _as_it_is if form else partial(converted, hint)


def _class_of(hint: Any) -> Any:
    """What `isinstance` may be asked, to see that a value needs no converting."""
    if get_origin(hint) in (Union, UnionType):
        first, *others = get_args(hint)
        return _class_of(first), NoneType if NoneType in others else ()
    return () if get_origin(hint) or hint is int else hint


@cache
def _converters(annotated: Any) -> tuple[dict[str, Convert], list[Any]]:
    """For each parameter or field, its converter; and the classes that need none."""
    given = get_type_hints(annotated, include_extras=True).items()
    hints = {name: hint for name, hint in given if name not in ("_", "return")}
    own = FIELD_READERS.get(annotated, {})
    converters = {name: own.get(name) or _converter(name, hint) for name, hint in hints.items()}
    return converters, [() if name in own else _class_of(hint) for name, hint in hints.items()]


def checked(function: F) -> F:
    """Turn each argument into the first type that its annotation names."""

    @wraps(function)
    def converting(*given: Any, **named: Any) -> Any:
        converters, classes = _converters(function)
        if not named and all(map(isinstance, given, classes)):
            return function(*given)
        by_name = {name: converters.get(name, _as_it_is)(each) for name, each in named.items()}
        in_order = map(call, chain(converters.values(), repeat(_as_it_is)), given)
        return function(*in_order, **by_name)

    return cast(F, converting)


def called_with(make: Callable[P, V]) -> Callable[[Callable[[V], T]], Callable[P, T]]:
    """Callers give the arguments of `make`, and the function gets them as that one value."""

    def decorate(function: Callable[[V], T]) -> Callable[P, T]:
        @wraps(function)
        def gathering(*given: P.args, **named: P.kwargs) -> T:
            return function(make(*given, **named))

        taken = inspect.signature(make)
        returns = inspect.signature(function).return_annotation
        vars(gathering)["__signature__"] = taken.replace(return_annotation=returns)
        return gathering

    return decorate


def value(cls: type[T]) -> type[T]:
    """Make a named tuple or a frozen dataclass turn each part into its declared type.

    `check` then sees the whole. It is printed by `show` and `show_repr`.
    """
    made: Any = cls

    @wraps(new := made.__new__)
    def new_tuple(kind: Any, *given: Any, **named: Any) -> Any:
        converters, classes = _converters(made)
        if all(map(isinstance, parts := new(kind, *given, **named), classes)):
            return parts
        return trusted(kind, *map(call, converters.values(), parts))

    @wraps(init := made.__init__)
    def init_fields(self: Any, *given: Any, **named: Any) -> None:
        init(self, *given, **named)
        converters, classes = _converters(made)
        fields = vars(self)
        for name, kind in zip(converters, classes, strict=True):
            if not isinstance(fields[name], kind):
                fields[name] = converters[name](fields[name])
        check(self)

    if hasattr(cls, "_fields"):
        made.__new__ = new_tuple
        made._make = classmethod(lambda kind, given: kind(*given))
        show_repr.register(cls, made.__repr__)
    elif not issubclass(cls, tuple):
        made.__init__ = init_fields
    made.__str__ = lambda self: show(self)
    made.__repr__ = lambda self: show_repr(self)
    made._repr_pretty_ = lambda self, printer, cycle: printer.text(repr(self))  # for Hypothesis
    return cls


def read_or_none(read: Callable[[Any], T], item: object) -> T | None:
    """`read(item)`, or None for what cannot be read, since that is in no collection."""
    with suppress(ParseError, IllegalMove):
        return read(item)
    return None


def ignore_progress(done: float, total: float | None) -> None:
    """An `OnProgress` for when nobody watches."""
