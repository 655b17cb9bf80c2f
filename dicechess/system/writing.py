"""Write files, and lose none."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path

from dicechess import DiceChessError


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    """Turn any failure to save into our error.

    Replacing a file would get round its permissions, so they are read first.
    """
    try:
        if path.is_dir():
            raise DiceChessError(f"cannot save to {path}: it is a directory")
        if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            raise DiceChessError(f"cannot save to {path}: it is read-only")
        yield
    except OSError as error:
        raise DiceChessError(f"cannot save to {path}: {error.strerror}") from None


def check_free(path: Path, *, force: bool) -> None:
    """Refuse, before any work, a path that cannot be written.

    Before any work: only `force` lets a command replace a file, and it must be able to write.
    """
    if str(path) == "-":
        raise DiceChessError("cannot save to -: give the name of a file")
    if path.is_file() and not force:
        raise DiceChessError(f"{path} exists: give another name, or --force to replace it")
    with _saving(path):
        if path.is_file() or not path.exists():
            (draft := _draft_for(path)).touch(exist_ok=False)
            draft.unlink()


def _draft_for(path: Path) -> Path:
    return Path(os.path.realpath(path)).parent / f".dicechess.{secrets.token_hex(8)}.tmp"


def free_name(path: Path) -> Path:
    """The first of game-2.json, game-3.json and so on that does not exist."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in names if not name.exists())


def _claim(target: Path, draft: Path) -> None:
    """Take a name that must be free. If it is not, the draft is kept beside it."""
    try:
        target.touch(exist_ok=False)
    except FileExistsError:
        why = f"has appeared meanwhile, so ours is in {draft.rename(free_name(target))}"
        raise DiceChessError(f"{target} {why}") from None


def write_whole(path: Path, parts: Iterable[bytes], *, force: bool = True) -> None:
    """Write a file whole, or leave it as it was. Without `force`, none is replaced."""
    target = Path(os.path.realpath(path))
    draft = _draft_for(path)
    with _saving(path), ExitStack() as stack:
        if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
            stack.enter_context(path.open("wb")).writelines(parts)
            return
        with draft.open("xb") as file:
            stack.callback(draft.unlink, missing_ok=True)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if not force:
            _claim(target, draft)
        elif target.exists():
            shutil.copymode(target, draft)
            with suppress(OSError, AttributeError):
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        draft.replace(target)


@contextmanager
def appending(path: Path, *, force: bool) -> Iterator[Callable[[bytes], None]]:
    """A function that adds a line, whole or not at all. The old file stays until the first."""
    check_free(path, force=force)
    file: FileIO | None = None

    def append(line: bytes) -> None:
        nonlocal file
        with _saving(path):
            if not file and (path.is_file() or not path.exists()):
                write_whole(path, [line], force=force)
                line = b""
            file = file or stack.enter_context(FileIO(path, "a"))
            if not os.path.samestat(before := os.fstat(file.fileno()), path.stat()):
                raise DiceChessError(f"cannot save to {path}: something else has replaced it")
            try:
                while line:
                    line = line[file.write(line) :]
            except BaseException:
                with suppress(OSError):
                    file.truncate(before.st_size)
                raise

    with ExitStack() as stack:
        yield append
