"""A write is whole, or it leaves the old file."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from dicechess import DiceChessError
from dicechess.disk.reading import open_lines


def check_writable(path: Path) -> None:
    """Replacing a file would get round its permissions, so they are read first."""
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise DiceChessError(f"cannot save to {path}: it is read-only")


def check_replaceable(path: Path, mark: str, what: str) -> None:
    """A file is replaced only if it is empty, or begins with `mark` as its like do."""
    if path.is_file():
        with open_lines(path) as lines:
            start = "".join(line[:1000] for _, line in islice(lines, 50))
        if start.strip() and not re.match(mark, start, re.S):
            raise DiceChessError(f"{path} holds something other than {what}, so it is not replaced")


def write_whole(path: Path, parts: Iterable[bytes]) -> None:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".dicechess.{secrets.token_hex(8)}.tmp"
    try:
        check_writable(path)
        if path.exists() and not path.is_file():  # a pipe or a device holds nothing to lose
            with path.open("wb") as file:
                file.writelines(parts)
            return
        with draft.open("xb") as file:
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
            with suppress(OSError, AttributeError):
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
        draft.replace(target)
    except OSError as error:
        raise DiceChessError(f"cannot save to {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
