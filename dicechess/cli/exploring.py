"""`tree` and `repl`."""

from contextlib import suppress
from typing import Annotated

import typer

import dicechess as dc
from dicechess.cli.common import (
    Dice,
    Json,
    Position,
    Rolls,
    RuleSet,
    print_json,
    print_lines,
    read_board,
)
from dicechess.facade.arguments import within_limit
from dicechess.text import outlines

EXAMPLES = """\
The library is loaded as dc, and `board` is your position. Try:
  print(dc.play(dc.roll(dc.START, "PBQ"), "e4 Qh5 Bc4"))
  dc.explain(dc.roll(dc.START, "PNB"), "a3 Nc3")
  dc.unfold(dc.START)["PBQ"]["e2e4"]"""


def tree(
    position: Position = None,
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="Plies: 1 by default, at most 50.")
    ] = None,
    width: Annotated[int, typer.Option(min=1, metavar="N", help="Edges to show of each node.")] = 2,
    rolls: Rolls = None,
    dot: Annotated[bool, typer.Option("--dot", help="Write Graphviz.")] = False,
    dice: Dice = None,
    rules: RuleSet = "dice",
    as_json: Json = False,
) -> None:
    """Draw the top of the game tree."""
    if dot and as_json:
        raise dc.DiceChessError("give --dot or --json, not both")
    depth = 1 if depth is None and rolls is None else depth
    root = dc.unfold(read_board(position, dice, rules), depth=depth, rolls=rolls)
    within_limit(root.depth)
    top = outlines.outline(root, width)
    if as_json:
        print_json(outlines.as_json(top))
    else:
        print_lines(outlines.as_dot(top) if dot else outlines.as_text(top))


def repl(position: Position = None, dice: Dice = None, rules: RuleSet = "dice") -> None:
    """Start Python, or IPython, with the library loaded."""
    names = {name: getattr(dc, name) for name in dc.__all__}
    names |= {"dc": dc, "board": read_board(position, dice, rules)}
    print(EXAMPLES, flush=True)
    try:
        from IPython import start_ipython
    except ImportError:
        _plain_python(names)
    else:
        start_ipython(["--no-banner", "--no-confirm-exit"], user_ns=names)


def _plain_python(names: dict[str, object]) -> None:
    import code

    with suppress(ImportError):  # not every system has readline
        import readline
        import rlcompleter

        readline.set_completer(rlcompleter.Completer(names).complete)
        readline.parse_and_bind("tab: complete")
    code.interact(banner="", local=names, exitmsg="")
