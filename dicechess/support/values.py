"""The boundary. What comes from outside becomes its declared type, or is refused.

`@value` guards a constructor and `@checked` a function; `converted` does one argument. The rules
make their own values with `trusted` and `changed`, which check nothing.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cache, lru_cache, partial, wraps
from itertools import chain, repeat
from math import inf
from operator import call
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NoReturn,
    ParamSpec,
    Protocol,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from dicechess.errors import IllegalMove, LimitError, ParseError
from dicechess.support.tidy import limited, quoted

T = TypeVar("T")
V = TypeVar("V")
R = TypeVar("R", covariant=True)
P = ParamSpec("P")
OnProgress = Callable[[float, float | None], object]  # it hears how much is done, and of how much
LARGEST = 10**12  # of a count of games, cases or seconds
Convert = Callable[[Any], Any]
Count = Annotated[int, 0]  # the least that it may be


class Word(StrEnum):
    """One of a few words. Any other is refused with the choices."""

    @classmethod
    def _missing_(cls, given: object) -> NoReturn:
        raise ParseError(cls.__name__.lower(), f"{quoted(given)} is not one of {', '.join(cls)}")

    def __repr__(self) -> str:
        return f"dc.{self.name}"


def trusted(kind: type[T], *parts: object) -> T:
    """A tuple of this kind, from parts that are checked already."""
    made: T = tuple.__new__(kind, parts)  # type: ignore[type-var]
    return made


def changed(original: T, **fields: object) -> T:
    """Like `dataclasses.replace`, for fields that are checked already."""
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


def among(choices: Sequence[Any], field: str, why: str) -> Convert:
    """What to annotate a field with, so that only one of `choices` is taken."""

    def convert(given: Any) -> Any:
        if given not in choices:
            raise ParseError(field, f"{quoted(given)} {why}")
        return type(choices[0])(given)

    return convert


def converted(kind: type[T], given: object) -> T:
    """The `kind` of value that `given` stands for: a plain tuple, or what `kind._read` takes."""
    if isinstance(given, kind):
        return given
    make: Callable[..., T] = kind
    name = kind.__name__
    if issubclass(kind, tuple) and isinstance(given, Iterable) and not isinstance(given, str):
        with suppress(TypeError):
            return make(*limited(given, name.lower())) if hasattr(kind, "_fields") else make(given)
    elif reader := getattr(kind, "_read", None):
        return cast(T, reader(given))
    raise ParseError(name.lower(), f"{quoted(given)} is not a {name}")


def _as_it_is(given: T) -> T:
    return given


def _converter(field: str, hint: Any) -> Convert:
    """A union stands for its first member."""
    form = get_origin(hint)
    parts = get_args(hint)
    if form in (Union, UnionType):
        convert = _converter(field, parts[0])
        return lambda given: None if given is None and NoneType in parts else convert(given)
    if form in (frozenset, tuple, Iterable):
        convert = _converter(field, parts[0])
        collect = tuple if form is Iterable else form
        return lambda given: collect(map(convert, limited(given, field)))
    if form is Annotated and callable(parts[1]):
        return parts[1]  # type: ignore[no-any-return]
    if hint is int or form is Annotated:
        return partial(whole, field=field, least=parts[1] if parts else None)
    if hint is bool:
        return among((True, False), field, "is not True or False")
    return _as_it_is if form else partial(converted, hint)


@cache
def _converters(annotated: Any) -> dict[str, Convert]:
    hints = get_type_hints(annotated, include_extras=True).items()
    return {name: _converter(name, hint) for name, hint in hints if name not in ("_", "return")}


@cache
def _classes(function: Any) -> list[Any]:
    """For each parameter, the class whose values need no converting, if there is one."""
    converters: Any = _converters(function).values()
    return [each.args[0] if getattr(each, "func", None) is converted else () for each in converters]


class Checked(Protocol[P, R]):
    def __call__(self, *given: P.args, **named: P.kwargs) -> R: ...

    @property
    def unchecked(self) -> Callable[..., R]:
        """The function itself, for the rules, whose values need no converting."""


def checked(function: Callable[P, T]) -> Checked[P, T]:
    """Turn each argument into the first type that its annotation names."""

    @wraps(function)
    def converting(*given: Any, **named: Any) -> T:
        if not named and all(map(isinstance, given, _classes(function))):
            return function(*given)  # type: ignore[call-arg]
        converters = _converters(function)
        by_name = {name: converters.get(name, _as_it_is)(each) for name, each in named.items()}
        in_order = map(call, chain(converters.values(), repeat(_as_it_is)), given)
        return function(*in_order, **by_name)

    vars(converting)["unchecked"] = function
    return cast(Checked[P, T], converting)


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


def remembered(function: Callable[P, T]) -> Callable[P, T]:
    """A pure function of small values need not run twice."""
    return cast(Callable[P, T], lru_cache(maxsize=2**13, typed=True)(function))


def value(cls: type[T]) -> type[T]:
    """Make a named tuple or a frozen dataclass turn each part into its declared type.

    Its `_check`, if it has one, then sees the whole.
    """
    made: Any = cls
    check = getattr(cls, "_check", _as_it_is)

    @wraps(new := made.__new__)
    def new_tuple(kind: Any, *given: Any, **named: Any) -> Any:
        return trusted(kind, *map(call, _converters(made).values(), new(kind, *given, **named)))

    @wraps(init := made.__init__)
    def init_fields(self: Any, *given: Any, **named: Any) -> None:
        init(self, *given, **named)
        fields = vars(self)
        fields.update({name: convert(fields[name]) for name, convert in _converters(made).items()})
        check(self)

    if hasattr(cls, "_fields"):
        made.__new__ = new_tuple
        made._make = classmethod(lambda kind, given: kind(*given))
    elif not issubclass(cls, tuple):
        made.__init__ = init_fields
    made._repr_pretty_ = lambda self, printer, cycle: printer.text(repr(self))  # for Hypothesis
    return cls


def understood(read: Callable[[Any], T], item: object) -> T | None:
    """None for what cannot be read, since that is in no collection."""
    with suppress(ParseError, IllegalMove):
        return read(item)
    return None


def ignore_progress(done: float, total: float | None) -> None:
    """An `OnProgress` for when nobody watches."""
