"""The user's own modules: which they are, and how a worker comes to have them."""

import pickle
import re
import sys
from functools import cache
from importlib import import_module, invalidate_caches, reload
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import NamedTuple

from dicechess.errors import DiceChessError

NEVER_SENT = ("__main__", "__mp_main__", "dicechess")
LARGEST_FILE = 2**20  # of a package's files, those that a cluster gets
_imported: set[str] = set()  # by this worker, for an earlier run


class Package(NamedTuple):
    """A top-level module, with those of its submodules that are loaded."""

    modules: tuple[str, ...]
    file: str | None
    files: dict[Path, bytes]  # for a worker that lacks it


def places_of(module: ModuleType) -> list[Path]:
    """The folders of a package, or else the file of a module."""
    return list(map(Path, vars(module).get("__path__") or [vars(module).get("__file__") or ""]))


def is_own(name: str) -> bool:
    """Whether a top-level module is the user's source. One that is being imported cannot be."""
    module = sys.modules.get(name)
    if name in NEVER_SENT or type(module) is not ModuleType or module.__name__ != name:
        return False
    place = places_of(module)[0]
    is_source = place.name and place.exists() and place.suffix not in (".so", ".pyd")
    is_standard = name in sys.stdlib_module_names and place.parent == Path(pickle.__file__).parent
    is_loading = getattr(module.__spec__, "_initializing", False)
    return bool(is_source) and not (is_standard or is_loading or name in _installed(place.parent))


@cache
def _installed(folder: Path) -> set[str]:
    """The top-level names that installers have put there. A source tree has a SOURCES.txt."""
    found = (
        each for each in distributions(path=[str(folder)]) if not each.read_text("SOURCES.txt")
    )
    lists = (each.read_text("RECORD") or each.read_text("top_level.txt") or "" for each in found)
    return set(re.findall(r"(?m)^\w+", "\n".join(lists)))


def package_of(name: str, *, with_files: bool) -> Package:
    loaded = [each for each in sys.modules.copy() if each.partition(".")[0] == name]
    files = {}
    for place in places_of(sys.modules[name]) if with_files else ():
        if place.is_file():
            files[Path(f"{name}.py")] = place.read_bytes()
        for path in filter(_is_shipped, place.rglob("*")):
            files[name / path.relative_to(place)] = path.read_bytes()
    modules = sorted(each for each in loaded if hasattr(sys.modules[each], "__file__"))
    return Package(tuple(modules), vars(sys.modules[name]).get("__file__"), files)


def _is_shipped(path: Path) -> bool:
    return path.is_file() and path.suffix != ".pyc" and path.stat().st_size <= LARGEST_FILE


def run_as_module(name: str, path: str) -> ModuleType:
    """Run a file that no import would find."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


@cache
def _folder_for_files() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory(prefix="dicechess-")
    sys.path.append(folder.name)
    return folder


def import_packages(packages: list[Package]) -> None:
    """Import each by name, as its user did. What an earlier run imported is read again."""
    for path, content in (file for package in packages for file in package.files.items()):
        (copy := _folder_for_files().name / path).parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(content)
    invalidate_caches()
    for package in packages:
        for name in package.modules:
            try:
                _import(name, package)
            except (Exception, SystemExit) as error:
                why = f"{type(error).__name__}: {error}"
                raise DiceChessError(f"a worker cannot import the module {name}: {why}") from None


def _import(name: str, package: Package) -> None:
    if name in _imported and sys.modules[name].__spec__:
        reload(sys.modules[name])
    elif name in sys.modules or "." in name or find_spec(name):
        import_module(name)
    else:
        run_as_module(name, str(package.file))
    _imported.add(name)
