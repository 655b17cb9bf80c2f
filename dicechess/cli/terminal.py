"""A board on a terminal."""

import os
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable

import dicechess as dc
from dicechess.state.board import caption, write_diagram

# Middle tones, on which white and black letters both read, whatever the terminal's background.
LIGHT, DARK, MARKED = "#8787af", "#5f5f87", "#5f875f"
INKS = {dc.WHITE: "bold #ffffff", dc.BLACK: "bold #000000"}


def print_board(
    board: dc.Board, marked: Collection[dc.Position] = (), flipped: bool = False
) -> None:
    """In colour where there is some; else the plain diagram, whose letters say it all."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        print(write_diagram(board, flipped))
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
            # An empty square keeps an unseen dot, for when the board is copied as text.
            ink = INKS[piece.color] if piece else ground
            picture.append(f" {piece or '.'} ", f"{ink} on {ground}")
        picture.append("\n")
    picture.append("  " + "".join(f" {'abcdefgh'[file]} " for file in files) + "\n")
    Console(highlight=False).print(picture.append(caption(board)))


def print_wrapped(lines: Iterable[str]) -> None:
    """On a terminal, long lines break between words."""
    width = max(20, min(100, shutil.get_terminal_size().columns - 1))
    for line in lines:
        indent = " " * (len(line) - len(line.lstrip()) + 2)
        wrapped = textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)
        print(wrapped if sys.stdout.isatty() else line)
