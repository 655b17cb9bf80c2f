"""Write files, and lose none."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from dicechess import DiceChessError


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    """Replacing a file would get round its permissions, so they are read first."""
    try:
        if path.is_dir():
            raise DiceChessError(f"cannot save to {path}: it is a directory")
        if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            raise DiceChessError(f"cannot save to {path}: it is read-only")
        yield
    except OSError as error:
        raise DiceChessError(f"cannot save to {path}: {error.strerror}") from None


def check_free(path: Path, *, force: bool) -> None:
    """Before any work: only `force` lets a command replace a file, and it must be able to write."""
    if str(path) == "-":
        raise DiceChessError("cannot save to -: give the name of a file")
    if path.is_file() and not force:
        raise DiceChessError(f"{path} exists: give another name, or --force to replace it")
    with _saving(path):
        if path.is_file() or not path.exists():
            TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    """The write is whole, or it leaves the old file."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".dicechess.{secrets.token_hex(8)}.tmp"
    with _saving(path), ExitStack() as stack:
        if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
            stack.enter_context(path.open("wb")).writelines(parts)
            return
        with draft.open("xb") as file:
            stack.callback(draft.unlink, missing_ok=True)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
            with suppress(OSError, AttributeError):
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        draft.replace(target)
