"""Draw the pictures of the README and the tutorial: python docs/pictures/draw.py"""

from pathlib import Path

import dicechess as dc
from dicechess import games
from dicechess.vectors import SQUARES

LESSON = "7k/8/8/p7/8/3nn3/4P3/R3K3"
RIDER = dc.parse("7k/8/2p5/8/8/8/N7/7K", rules="dice,knight=NN")
(GAME,) = games.read(Path(__file__).parent.parent.parent / "examples" / "lesson.txt")
KINGS = dc.parse("4k3/8/8/8/8/8/8/4K3 b")
FREE = [square for square in SQUARES if not dc.piece_at(KINGS, square)]
VALUES = {square: dc.solve(dc.edit(KINGS, {square: "R"})).value for square in FREE}
PICTURES = {
    "values": dc.svg(KINGS, values=VALUES),
    "review": games.review(GAME)._repr_svg_(),
    "turn": dc.svg(dc.roll(dc.START, "PNB"), turn="d4 Nf3 Bg5"),
    "ray": dc.svg(dc.parse(LESSON), marked="a2 a3 a4 a5"),
    "maximum": dc.svg(dc.parse("7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB"), turn="b4 Bxh8"),
    "choice": dc.svg(dc.parse("7k/8/8/8/1r6/8/8/KN6 w - - 0 1 K"), marked="a2 b2"),
    "rider": dc.svg(RIDER, marked=[move.target for move in dc.moves_from(RIDER, "a2")]),
}

if __name__ == "__main__":
    for name, picture in PICTURES.items():
        Path(__file__).with_name(f"{name}.svg").write_text(picture, "utf-8")
