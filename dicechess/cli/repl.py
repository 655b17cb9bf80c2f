"""`dicechess repl`."""

import signal
from contextlib import suppress

import click

import dicechess as dc
from dicechess import games
from dicechess.cli import options
from dicechess.search.choice import as_users_code
from dicechess.system.failures import stop_signals

EXAMPLES = """\
The library is loaded as dc, and `board` is your position. Try:
  print(dc.play(dc.roll(dc.START, "PBQ"), "e4 Qh5 Bc4"))
  dc.explain(dc.roll(dc.START, "PNB"), "a3 Nc3")
  dc.unfold(dc.START)["PBQ"]["e2e4"]"""


@click.command
@options.board
def repl(board: dc.Board) -> None:
    """Start Python, or IPython, with the library loaded."""
    names = {name: getattr(dc, name) for name in dc.__all__}
    names |= {"dc": dc, "games": games, "board": board}
    # A REPL survives a KeyboardInterrupt, so other signals must not become one.
    for stop in stop_signals():
        if callable(signal.getsignal(stop)):
            signal.signal(stop, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    print(EXAMPLES, flush=True)
    try:
        from IPython import start_ipython
    except ImportError:
        as_users_code(_plain_python)(names)
    else:
        as_users_code(start_ipython)(["--no-banner", "--no-confirm-exit"], user_ns=names)


def _plain_python(names: dict[str, object]) -> None:
    import code

    with suppress(ImportError):  # not every system has readline
        import readline
        import rlcompleter

        readline.set_completer(rlcompleter.Completer(names).complete)
        is_libedit = "libedit" in (readline.__doc__ or "")  # as on macOS
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")
    code.interact(banner="", local=names, exitmsg="")
