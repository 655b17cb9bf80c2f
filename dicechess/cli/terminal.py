"""A board on a terminal."""

import os
import sys
from collections.abc import Collection

import dicechess as dc
from dicechess.text.diagrams import caption

# Both colours of each pair are set, so the terminal's own background never shows through.
LIGHT, DARK, MARKED = "#d7af87", "#af875f", "#87af5f"
PIECE_STYLES = {dc.WHITE: "bold #000000 on #ffffff", dc.BLACK: "bold #ffffff on #000000"}


def print_board(
    board: dc.Board, marked: Collection[dc.Position] = (), flipped: bool = False
) -> None:
    """In colour where there is some; else the plain diagram, whose letters say it all."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        print(board)
        return
    from rich.console import Console
    from rich.text import Text

    files = range(7, -1, -1) if flipped else range(8)
    picture = Text()
    for rank in reversed(files):
        picture.append(f"{rank + 1} ")
        for square in (dc.Position(file, rank) for file in files):
            ground = MARKED if square in marked else LIGHT if sum(square) % 2 else DARK
            piece = dc.piece_at(board, square)
            picture.append(" ", f"on {ground}")
            picture.append(
                str(piece or " "), PIECE_STYLES[piece.color] if piece else f"on {ground}"
            )
            picture.append(" ", f"on {ground}")
        picture.append("\n")
    picture.append("  " + "".join(f" {'abcdefgh'[file]} " for file in files) + "\n")
    Console(highlight=False).print(picture.append(caption(board)))
