"""`--svg FILE`."""

from mimetypes import guess_type
from pathlib import Path

import dicechess as dc
from dicechess.cli.output import note
from dicechess.disk.writing import check_free, write_whole
from dicechess.pictures.drawing import OUR_MARK


def check_picture(name: str, force: bool) -> None:
    """A picture that we drew may be drawn again."""
    path, kind = Path(name), guess_type(name, strict=False)[0] or ""
    if kind.startswith(("image/", "application/pdf")) and path.suffix.lower() != ".svg":
        raise dc.DiceChessError(f"--svg writes SVG, and not {path.suffix}: end the name in .svg")
    if name != "-":
        check_free(path, force=force or (path.is_file() and _is_ours(path)))


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(OUR_MARK)) == OUR_MARK.encode()


def save_picture(name: str, picture: str) -> None:
    if name == "-":
        print(picture, end="")
    else:
        write_whole(Path(name), [picture.encode()])
        note(f"Wrote {name}.")
