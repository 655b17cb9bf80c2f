"""A game at the terminal: what is shown, and what each typed line does."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import dicechess as dc
from dicechess import games
from dicechess.cli import coach
from dicechess.cli.output import note, print_note, progress_bar
from dicechess.cli.terminal import print_board, print_wrapped
from dicechess.games.players import computer
from dicechess.games.records.saving import SaveFile
from dicechess.games.session import PlaySession, moved, resigned, undone, with_roll
from dicechess.games.stopping import is_finished, within_the_limit
from dicechess.support.text import printable
from dicechess.teaching.showing import explained

HELP = """\
Type a whole turn or one move at a time: e4 Nf3, or e2e4 g1f3, or O-O.
  moves     list the legal moves
  why X     explain a turn or a square: why e4 Nf3, why g1
  hint      suggest a turn, and say why
  risk      list the rolls with which the other side could win
  risk X    the same, after some moves: risk e4 Nf3
  history   print the score sheet
  undo      take back your last move or turn; the dice stay the same
  board     show the board again
  resign    give up
  quit      stop for now"""
HOW_TO_START = "Type help for the commands."
WHY_WHAT = "Say what: why e4, why g1."


def run_game(session: PlaySession, file: SaveFile | None) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() editing and history
    if file:
        file.write(session)  # so that a path that cannot be written is refused before play
    print(HOW_TO_START if session.asks_dice else f"Seed {session.seed}. {HOW_TO_START}")
    try:
        while not is_finished(session.game) and (following := _next(session)):
            previous = session
            session = following
            if file and session.game != previous.game and (error := _save(file, session)):
                note(f"warning: {error}")  # a save that fails must not cost the game as well
        if is_finished(game := session.game):
            _show(session, game.board)
            ending = str(game.outcome or "Neither side can ever move")
            print(f"{ending.replace('(resign)', '(resignation)')}.")
            if game and game.start.rules.dice:
                with progress_bar("Reviewing") as on_progress:
                    found = games.review(game, on_progress=on_progress)
                print_wrapped(["", *found.summary()])
    finally:
        if file:
            _save_at_last(file, session)
    if not is_finished(session.game):
        print(f"Saved in {printable(str(file.path))}." if file else "Bye.")


def _save(file: SaveFile, session: PlaySession) -> Exception | None:
    path = file.path
    try:
        file.write(session)
    except (dc.DiceChessError, OSError) as error:
        return error
    if file.path != path:
        print_note(f"something else changed {path}, so this game is now saved in {file.path}")
    return None


def _save_at_last(file: SaveFile, session: PlaySession) -> None:
    """Save the game when play stops.

    If it cannot be saved, the game goes into the message, so that it is not lost.
    """
    if error := _save(file, session):
        turns = f"{len(file.saved or ())} turns, and the game has {len(session.game)}"
        raise dc.DiceChessError(f"{error}. The file has {turns}:\n{session.game}")


def _next(session: PlaySession) -> PlaySession | None:
    """What follows the next thing that happens, or None if the player leaves."""
    if session.needs_dice:
        return _ask(session, f"{session.game.board.side.title()} rolls> ", _take_dice)
    board = session.board
    if board.side not in session.computer and dc.legal_moves(board):
        _show_choices(session)
        return _ask(session, f"{board.side.title()}> ", _obey)
    turn = computer(board, session.rng("computer"))
    roll = f"rolls {', '.join(board.dice)} and " if board.dice else ""
    does = f"plays {dc.san(board, turn)}" if turn else "must pass"
    print(f"{board.side.title()} {roll}{does}.", flush=True)
    session = moved(session, turn)
    is_watched = len(session.computer) == len(dc.Color)
    return replace(session, game=within_the_limit(session.game)) if is_watched else session


def _show(session: PlaySession, board: dc.Board) -> None:
    last = session.begun or (session.game[-1] if session.game else ())
    print()
    print_board(board, [at for move in last for at in move[:2]], session.computer == {dc.WHITE})


def _show_choices(session: PlaySession) -> None:
    board = session.board
    _show(session, board)
    print(f"DFEN {dc.dfen(session.rolled)}", *(["moves", *session.begun] if session.begun else []))
    origins = sorted({move.origin for move in dc.legal_moves(board)})
    for kind in dict.fromkeys(board.dice):
        squares = [str(at) for at in origins if dc.piece_at(board, at) == (board.side, kind)]
        label = kind + (f" x{board.dice.count(kind)}" if board.dice.count(kind) > 1 else "")
        print(f"  {label:10} {' '.join(squares) or '(none can move now)'}")
    kinds = {at: dc.pieces(board)[at].kind for at in origins}
    if board.dice and (others := [str(at) for at in origins if kinds[at] not in board.dice]):
        print(f"  {'also':10} {' '.join(others)}")


def _ask(
    session: PlaySession, prompt: str, obey: Callable[[PlaySession, str], PlaySession | None]
) -> PlaySession | None:
    while True:
        try:
            line = input(prompt).strip()
        except EOFError:
            print()
            return None
        except KeyboardInterrupt:
            print()
            raise
        is_a_queen_die = session.needs_dice and line.lower() == "q"
        if line.lower() in ("quit", "exit", "q") and not is_a_queen_die:
            return None
        try:
            if following := obey(session, line):
                return following
        except dc.IllegalMove as error:
            print_wrapped([f"No ({error.rule}): {error}"])
        except dc.ParseError as error:
            print_wrapped([f"Sorry, {error.cause}. {HOW_TO_START}"])


def _take_dice(session: PlaySession, line: str) -> PlaySession | None:
    match line.lower():
        case "history" | "undo" | "resign":
            return _obey(session, line)
        case "board":
            _show(session, session.game.board)
        case "" | "help" | "?" | "h":
            example = max(chances := dc.chances(session.game.board), key=chances.__getitem__)
            print(f"Type the dice, as in {example}, or by their pips: 1 is a pawn and 6 a king.")
            print("Or type board, history, undo, resign or quit.")
        case _:
            return with_roll(session, line)
    return None


def _obey(session: PlaySession, line: str) -> PlaySession | None:
    """What `line` leads to, or None if it only asked something."""
    board = session.board
    (command, _, rest) = line.partition(" ")
    match command.lower():
        case "" | "help" | "?" | "h":
            print(HELP)
        case "board":
            _show_choices(session)
        case "moves":
            print_wrapped([" ".join(dc.san(board, move) for move in dc.legal_moves(board))])
        case "hint":
            print_wrapped([coach.hint(board, computer(board, session.rng("hint")))])
        case "risk":
            print_wrapped(coach.risk(board, rest))
        case "history":
            print(session.game if session.game else "No turn has been played yet.")
        case "why" | "explain":
            print_wrapped(explained(board, rest, may_stop=True).lines if rest else [WHY_WHAT])
        case "resign":
            return resigned(session)
        case "undo":
            if not (earlier := undone(session)):
                print("There is nothing to undo.")
            return earlier
        case _:
            return moved(session, line)
    return None
