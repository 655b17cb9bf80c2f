"""`--svg FILE`."""

import sys
from collections.abc import Callable
from mimetypes import guess_type
from pathlib import Path

import dicechess as dc
from dicechess.cli.output import note
from dicechess.pictures.drawing import is_unedited
from dicechess.system.writing import check_free, write_whole

LARGEST = 2**24  # more bytes than any picture of ours has


def picture_saver(name: str, force: bool) -> Callable[[str], object]:
    """The name is checked at once. A picture that is still as we wrote it may be drawn again."""
    path = Path(name)
    kind = guess_type(name, strict=False)[0] or ""
    if name == "-":
        return sys.stdout.write
    if kind.startswith(("image/", "application/pdf")) and path.suffix.lower() != ".svg":
        raise dc.DiceChessError(f"--svg writes SVG, and not {path.suffix}: end the name in .svg")
    check_free(path, force=force or _is_ours(path))

    def save(picture: str) -> None:
        write_whole(path, [picture.encode()], force=force or _is_ours(path))
        note(f"Wrote {name}.")

    return save


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return is_unedited(file.read(LARGEST).decode(errors="replace"))
