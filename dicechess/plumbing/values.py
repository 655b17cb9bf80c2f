"""Values that are made right or not at all."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache, partial, wraps
from types import NoneType, UnionType
from typing import Annotated, Any, NoReturn, TypeVar, Union, get_args, get_origin, get_type_hints

from dicechess.errors import ParseError
from dicechess.plumbing.later import text

T = TypeVar("T")
Count = Annotated[int, 0]  # the least that it may be


class Drawn:
    """It prints as a diagram, draws itself in a notebook, and pickles as its pieces."""

    def __str__(self: Any) -> str:
        return text.write_diagram(self)

    def _repr_svg_(self: Any) -> str:
        return str(text.draw(self))

    def __reduce__(self: Any) -> tuple[Any, ...]:
        return text.reduced(self)


class Word(StrEnum):
    """One of a few words. Any other is refused with the choices."""

    @classmethod
    def _missing_(cls, given: object) -> NoReturn:
        raise ParseError(cls.__name__.lower(), f"{given!a:.40} is not one of {', '.join(cls)}")

    def __repr__(self) -> str:
        return f"dc.{self.name}"


def whole(given: Any, field: str, least: int | None = None) -> int:
    """The int that `given` equals, as a NumPy integer does."""
    try:
        if int(given) == given and (least is None or given >= least):
            return int(given)
    except (TypeError, ValueError, OverflowError):
        pass
    bound = "" if least is None else f", {least} or more"
    raise ParseError(field, f"{given!a:.40} is not a whole number{bound}")


def among(choices: Sequence[Any], field: str, why: str) -> Callable[[Any], Any]:
    """What to annotate a field with, so that only one of `choices` is taken."""

    def convert(given: Any) -> Any:
        if given not in choices:
            raise ParseError(field, f"{given!a:.40} {why}")
        return type(choices[0])(given)

    return convert


def real(kind: type[T], given: Any) -> T:
    """The `kind` of value that `given`, such as a plain tuple or its text, stands for."""
    if isinstance(given, kind):
        return given
    make: Any = kind
    if isinstance(given, str) and not issubclass(kind, Word) and kind.__name__ in text.READERS:
        return real(kind, text.READERS[kind.__name__](given))
    if issubclass(kind, Word | tuple):
        try:
            return make(*given) if hasattr(kind, "_fields") else make(given)  # type: ignore[no-any-return]
        except TypeError:
            pass
    raise ParseError(kind.__name__.lower(), f"{given!a:.40} is not a {kind.__name__}")


def _switch(given: Any, field: str) -> bool:
    if given not in (True, False):
        raise ParseError(field, f"a switch is True or False, not {given!a:.40}")
    return bool(given)


def _converter(field: str, hint: Any) -> Callable[[Any], Any]:
    form, parts = get_origin(hint), get_args(hint)
    if form in (Union, UnionType) and NoneType in parts:
        convert = _converter(field, parts[0])
        return lambda given: None if given is None else convert(given)
    if form in (frozenset, tuple) and isinstance(parts[0], type):
        convert = _converter(field, parts[0])
        return lambda given: form(map(convert, given))
    if form is Annotated and callable(parts[1]):
        return parts[1]  # type: ignore[no-any-return]
    if hint is int or form is Annotated:
        return partial(whole, field=field, least=parts[1] if parts else None)
    if hint is bool:
        return partial(_switch, field=field)
    return (lambda given: given) if form else partial(real, hint)


def value(cls: type[T]) -> type[T]:
    """Make a tuple or a frozen dataclass turn each of its parts into its declared type.

    Its `_check`, if it has one, then sees the whole. Its repr comes from the text layer.
    """
    made: Any = cls
    check = getattr(cls, "_check", lambda self: None)

    @cache
    def converters() -> dict[str, Callable[[Any], Any]]:
        hints = get_type_hints(cls, include_extras=True)
        return {field: _converter(field, hint) for field, hint in hints.items() if field != "_"}

    @wraps(new := made.__new__)
    def new_tuple(cls: Any, *given: Any, **named: Any) -> Any:
        pairs = zip(converters().values(), new(cls, *given, **named), strict=True)
        return tuple.__new__(cls, [convert(each) for convert, each in pairs])

    @wraps(init := made.__init__)
    def init_fields(self: Any, *given: Any, **named: Any) -> None:
        init(self, *given, **named)
        fields = vars(self)
        fields.update({field: convert(fields[field]) for field, convert in converters().items()})
        check(self)

    def new_sequence(cls: Any, kinds: Any = ()) -> Any:
        item = made.__orig_bases__[0].__args__[0]
        return new(cls, [real(item, each) for each in kinds])

    if hasattr(cls, "_fields"):
        made.__new__, made._make = new_tuple, classmethod(lambda cls, given: cls(*given))
    elif issubclass(cls, tuple):
        made.__new__ = new_sequence
    else:
        made.__init__ = init_fields
    made.__repr__ = lambda self: text.repr_of(self)
    made._repr_pretty_ = lambda self, printer, cycle: printer.text(repr(self))  # for Hypothesis
    return cls
