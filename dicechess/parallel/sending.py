"""Send work to another process with the user's own modules as they are now, and not as on disk."""

import dis
import io
import pickle
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from operator import getitem
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
from toolz import dissoc, groupby

from dicechess.support.parcels import PYTHON, Parcel, by_value, is_lost_by_name, opened, unsendable

INSTALLED = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
NEVER_SENT = ("__main__", "__mp_main__", "dicechess")
OF_THE_IMPORTER = ("__builtins__", "__loader__", "__spec__")
Modules = dict[str, ModuleType]
Sent = tuple[bytes, str]  # with the Python that wrote it


def _is_own_source(module: ModuleType) -> bool:
    if file := vars(module).get("__file__"):
        return bool(file.endswith(".py") and not file.startswith(INSTALLED))
    return any(not folder.startswith(INSTALLED) for folder in vars(module).get("__path__", ()))


def own_modules() -> Modules:
    """Those of the packages that are all source, and lie outside Python's own folders."""
    loaded = {each.__name__: each for each in [*sys.modules.values()] if type(each) is ModuleType}
    packages = dissoc(groupby(lambda name: name.partition(".")[0], loaded), *NEVER_SENT).values()
    own = (names for names in packages if all(_is_own_source(loaded[name]) for name in names))
    return {name: loaded[name] for names in own for name in names if name in sys.modules}


class _Sender(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, own: Modules) -> None:
        super().__init__(file)
        self.own = own
        self.needed: list[ModuleType] = []
        self.subject = "the work"

    def _need(self, name: str) -> None:
        if name in self.own and self.own[name] not in self.needed:
            self.needed.append(self.own[name])
            self._need(name.rpartition(".")[0])

    def reducer_override(self, each: Any) -> Any:
        if isinstance(each, Parcel):  # all in one pickle, so that they share their modules
            self.subject = each.name
            return getitem, ([each.content], 0)
        if type(each) is ModuleType and each.__name__ in self.own:
            self._need(each.__name__)
            return ModuleType, (each.__name__,), dissoc(vars(each), *OF_THE_IMPORTER)
        if is_lost_by_name(each, self.own):
            return by_value(each)
        if isinstance(each, Exception) and type(each).__reduce__ is Exception.__reduce__:
            # Pickle would call it with its `args`, which need not be what it takes.
            return _blank, (type(each),), vars(each) | {"args": each.args}
        for step in dis.get_instructions(each) if isinstance(each, CodeType) else ():
            if step.opname == "IMPORT_NAME":
                self._need(step.argval)
        return super().reducer_override(each)


def _blank(kind: type[Exception]) -> Exception:
    return kind.__new__(kind)


def sent(content: object, own: Modules) -> Sent:
    """With each of the `own` modules that it holds or imports."""
    sender = _Sender(file := io.BytesIO(), own)
    with ExitStack() as stack:
        for name in own.keys() - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(own[name])
            stack.callback(cloudpickle.unregister_pickle_by_value, own[name])
        try:
            sender.dump(content)
            for module in sender.needed:  # one may need another
                sender.dump(module)
        except Exception as error:
            raise unsendable(sender.subject, error) from None
    return file.getvalue() + pickle.dumps(None), PYTHON


def received(parcel: Sent) -> tuple[Any, Modules]:
    def load(content: bytes) -> tuple[Any, Modules]:
        unpickler = pickle.Unpickler(io.BytesIO(content))
        return unpickler.load(), {each.__name__: each for each in iter(unpickler.load, None)}

    found: tuple[Any, Modules] = opened(parcel[0], "the work", parcel[1], load)
    return found


@contextmanager
def importing(modules: Mapping[str, Any]) -> Iterator[None]:
    """An import finds these. Python refuses, by name, one that is None."""
    before = {name: sys.modules[name] for name in modules if name in sys.modules}
    sys.modules.update(modules)
    try:
        yield
    finally:
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(before)
