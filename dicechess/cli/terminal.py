"""A board on a terminal."""

import os
import shutil
import sys
import textwrap
from collections.abc import Collection, Iterable
from typing import NamedTuple

import dicechess as dc
from dicechess.notation.boards import caption, write_diagram


class Palette(NamedTuple):
    light: str
    dark: str
    marked: str
    white: str
    black: str


# Middle tones, on which white and black letters both read, whatever the terminal's background.
FULL = Palette("#8787af", "#5f5f87", "#5f875f", "bold #ffffff", "bold #000000")
SIXTEEN = Palette("bright_black", "bright_blue", "red", "bold bright_white", "black")


def print_board(
    board: dc.Board, marked: Collection[dc.Position] = (), flipped: bool = False
) -> None:
    """Print a board: in colour where there is some, and else as the plain diagram."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        print(write_diagram(board, flipped))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False)
    colors = FULL if console.color_system in ("256", "truecolor") else SIXTEEN
    files = range(7, -1, -1) if flipped else range(8)
    picture = Text()
    for rank in reversed(files):
        picture.append(f"{rank + 1} ")
        for square in (dc.Position(file, rank) for file in files):
            shade = colors.light if sum(square) % 2 else colors.dark
            ground = colors.marked if square in marked else shade
            piece = dc.piece_at(board, square)
            # An empty square keeps an unseen dot, for when the board is copied as text.
            ink = getattr(colors, piece.color) if piece else ground
            picture.append(f" {piece or '.'} ", f"{ink} on {ground}")
        picture.append("\n")
    picture.append("  " + "".join(f" {'abcdefgh'[file]} " for file in files) + "\n")
    console.print(picture.append(caption(board)))


def print_wrapped(lines: Iterable[str]) -> None:
    """Print lines. On a terminal, long ones break between words."""
    width = max(20, min(100, shutil.get_terminal_size().columns - 1))
    for line in lines:
        indent = " " * (len(line) - len(line.lstrip()) + 2)
        wrapped = textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)
        print(wrapped if sys.stdout.isatty() else line)
