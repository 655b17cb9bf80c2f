"""A game at the terminal: what is shown, and what each typed line does."""

import sys
from contextlib import suppress
from dataclasses import replace

import dicechess as dc
from dicechess.cli.output import note
from dicechess.cli.terminal import print_board, print_wrapped
from dicechess.effects import end_turn
from dicechess.games.computer import choose_turn
from dicechess.games.saving import SaveFile
from dicechess.games.state import Game, moved, undone
from dicechess.text.tidy import printable

HELP = """\
Type a whole turn or one move at a time: e4 Nf3, or e2e4 g1f3, or O-O.
  moves     list the legal moves
  why X     explain a turn or a square: why e4 Nf3, why g1
  hint      suggest a turn
  undo      take back your last move or turn; the dice stay the same
  board     show the board again
  resign    give up
  quit      stop for now"""


def run_game(game: Game, file: SaveFile | None) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() editing and history
    if file:
        file.write(game)  # so that a path that cannot be written is refused before play
    print(f"Seed {game.seed}. Type help for the commands.")
    while not (game.is_over or _is_deadlocked(game)):
        if (following := _next(game)) is None:
            print(f"Saved in {printable(str(file.path))}." if file else "Bye.")
            return
        if file and (following.played != game.played or following.resigned):
            _save(file, following)
        game = following
    _show(game, game.settled)
    resignation = game.resigned and f"{game.settled.side.other.title()} wins (resignation)"
    print(f"{resignation or dc.outcome(game.settled) or 'Neither side can ever move'}.")


def _is_deadlocked(game: Game) -> bool:
    return not (dc.all_moves(game.settled) or dc.all_moves(end_turn(game.settled)))


def _save(file: SaveFile, game: Game) -> None:
    """A save that fails must not cost the game as well."""
    path = file.path
    try:
        file.write(game)
    except (dc.DiceChessError, OSError) as error:
        note(f"warning: {error}")
    if file.path != path:
        note(f"note: something else changed {path}, so this game is now saved in {file.path}")


def _next(game: Game) -> Game | None:
    """The game after the next thing that happens, or None if the player leaves."""
    board = game.board
    if board.side not in game.computer and dc.legal_moves(board):
        return _ask(game)
    turn = choose_turn(board, game.chance("computer"))
    roll = f"rolls {', '.join(board.dice)} and " if board.dice else ""
    does = f"plays {dc.san(board, turn)}" if turn else "must pass"
    print(f"{board.side.title()} {roll}{does}.", flush=True)
    return moved(game, turn)


def _show(game: Game, board: dc.Board) -> None:
    last = game.begun or (game.played[-1].turn if game.played else ())
    print()
    print_board(board, [at for move in last for at in move[:2]], game.computer == {dc.WHITE})


def _show_choices(game: Game) -> None:
    board = game.board
    _show(game, board)
    print(f"DFEN {dc.dfen(board)}")
    origins = sorted({move.origin for move in dc.legal_moves(board)})
    for kind in dict.fromkeys(board.dice):
        squares = [str(at) for at in origins if dc.piece_at(board, at) == (board.side, kind)]
        label = kind + (f" x{board.dice.count(kind)}" if board.dice.count(kind) > 1 else "")
        print(f"  {label:10} {' '.join(squares) or '(none can move now)'}")


def _ask(game: Game) -> Game | None:
    _show_choices(game)
    while True:
        try:
            line = input(f"{game.board.side.title()}> ").strip()
        except EOFError:
            print()
            return None
        except KeyboardInterrupt:
            print()
            raise
        if line.lower() in ("quit", "exit", "q"):
            return None
        try:
            if following := _obey(game, line):
                return following
        except dc.IllegalMove as error:
            print_wrapped([f"No ({error.rule}): {error}"])
        except dc.ParseError as error:
            print_wrapped([f"Sorry, {error.cause}. Type help for the commands."])


def _obey(game: Game, line: str) -> Game | None:
    """The game that `line` leads to, or None if it only asked something."""
    board, (command, _, rest) = game.board, line.partition(" ")
    match command.lower():
        case "" | "help" | "?" | "h":
            print(HELP)
        case "board":
            _show_choices(game)
        case "moves":
            print_wrapped([" ".join(dc.san(board, move) for move in dc.legal_moves(board))])
        case "hint":
            turn = choose_turn(board, game.chance("hint"))
            print(f"Try {dc.san(board, turn)} ({turn}).")
        case "why" | "explain":
            print_wrapped(dc.explain(board, rest).lines if rest else ["Say what: why e4, why g1."])
        case "resign":
            return replace(game, resigned=True)
        case "undo":
            if not (earlier := undone(game)):
                print("There is nothing to undo.")
            return earlier
        case _:
            return moved(game, line)
    return None
