"""One position with what is said about it: a line of EPD or of a perft suite, or a row."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import dicechess as dc
from dicechess.boards import position_of
from dicechess.model.board import with_dice
from dicechess.notation.arguments import as_dice
from dicechess.notation.dfen import whole_number
from dicechess.oracle.cases.plan import Given
from dicechess.oracle.cases.tables import POSITION_COLUMNS, has_a_position
from dicechess.oracle.verbs.counts import Perft
from dicechess.support.text import clean_text, join_with_or, quoted
from dicechess.support.values import MAX_DEPTH

Note = Callable[[str], object]
Operation = list[str]  # an opcode and its operands
OPCODE = re.compile(r"[A-Za-z]\w{0,30}", re.ASCII)
COUNT = re.compile(r"(?:d|perft|depth) ?(\d+) ?[ =:] ?(.*)", re.I)
LONE_OPCODES = ("noop", "resign", "draw_accept", "draw_claim", "draw_offer", "draw_reject")


def from_row(row: dict[str, object], place: str, rules: dc.Rules, note: Note) -> Given:
    """Read a row of a table, or a JSON object. Its other columns get a note."""
    cells = {name.lower(): _cell(cell) for name, cell in row.items() if cell not in (None, "")}
    columns = (name for name in POSITION_COLUMNS if name in cells)
    column = max(columns, key=lambda name: has_a_position(cells[name]), default="")
    if not column:
        raise dc.ParseError(
            "position", f"it has none under the keys {join_with_or(POSITION_COLUMNS)}"
        )
    given = read_epd(cells.pop(column, ""), place, rules, note)
    if (dice := cells.pop("dice", None) or cells.pop("roll", "-")) != "-":
        given = _with_dice(given, dice)
    if "depth" in cells and (counted := next((n for n in ("nodes", "count") if n in cells), None)):
        cells[f"d{whole_number(cells.pop('depth'), 'depth')}"] = cells.pop(counted)
    counts = [[name, cell] for name, cell in cells.items() if COUNT.fullmatch(f"{name} 0")]
    for name in cells:
        if name and not COUNT.fullmatch(f"{name} 0"):
            note(f"the column {quoted(name)} is not read")
    return applied(given, counts, note)


def _cell(cell: object) -> str:
    """The text of a cell. No cell that we read can hold a #, and pandas writes 3.0 for 3."""
    return str(cell).partition(" #")[0].strip().removesuffix(".0")


def read_epd(content: str, place: str, rules: dc.Rules, note: Note) -> Given:
    """Read a position, and after it operations, counts from depth 1 up, or dice."""
    clean_text(content, "position")  # for its limit
    unquoted = re.sub(r'"([^"]*)"', lambda found: _quoted_text(found[1]), content)
    head, *cells = [clean_text(each, "position") for each in unquoted.split(";")]
    board, first = _position_in(head, rules)
    operations = [cell.split() for cell in (*first, *cells) if cell.strip()]
    return applied(Given(board, place), operations, note)


def _quoted_text(text: str) -> str:
    """What to keep of a quoted string.

    A position may stand in quotes. Any other string is an operand, and does not matter.
    """
    return text if text.count("/") == 7 or ";" not in text else "text"


def _position_in(head: str, rules: dc.Rules) -> tuple[dc.Board, list[str]]:
    """The longest position at the start of `head`, and the cells after it.

    If there is none, the error is that of the shortest try, in which no operation is mistaken for
    a field.
    """
    tries = [(head, list[str]())]
    for gap in reversed(list(re.finditer(r"\s*[,\t|]\s*|\s+", head))[:10]):
        start = head[: gap.start()]
        rest = head[gap.end() :]
        is_cell = bool(gap[0].strip(" ")) and (rest[:1].isalnum() or not rest.strip(", \t"))
        if is_cell and len(start.split()) >= 2 and "," not in start.split()[-1]:
            tries.append((start, re.split(r"[,\t|]", rest)))
        elif not is_cell and len(start.split()) >= 4 and _is_operation(rest.split()):
            tries.append((start, [rest]))
    for start, cells in tries[:-1]:
        with suppress(dc.ParseError):
            return position_of(start, rules=rules), cells
    return position_of(tries[-1][0], rules=rules), tries[-1][1]


def _is_operation(words: Operation) -> bool:
    if not words or not OPCODE.fullmatch(words[0]):
        return bool(COUNT.fullmatch(" ".join(words)))
    return len(words) > 1 or words[0] in LONE_OPCODES


def applied(given: Given, operations: list[Operation], note: Note) -> Given:
    bare = [words[0] for words in operations if len(words) == 1 and words[0].isdecimal()]
    if given.board.rules.dice and re.fullmatch("[1-6]{3}", "".join(bare)) and len(bare) == 1:
        why = "could be dice or a count: write the dice as letters, or add a header like fen;dice"
        raise dc.ParseError("EPD", f"{bare[0]} {why}")
    depths = iter(range(1, len(bare) + 1))
    for words in operations:
        text = " ".join(words)
        opcode = words[0].lower()
        if text.isdecimal():
            given = _with_count(given, next(depths), text)
        elif re.match(r"(d|perft ?|depth ?)\d", text, re.I):
            if not (count := COUNT.fullmatch(text)):
                raise dc.ParseError("EPD", f"{quoted(text)} is not a count like 'D1 20'")
            given = _with_count(given, int(count[1]), count[2])
        elif opcode in ("hmvc", "fmvn"):
            number = whole_number(" ".join(words[1:]), opcode)
            counter = {"clock": number} if opcode == "hmvc" else {"move_number": max(1, number)}
            given = replace(given, board=replace(given.board, **counter))  # type: ignore[arg-type]
        elif _is_dice(dice := text.removeprefix("dice ")) or opcode == "dice":
            given = _with_dice(given, dice)
        elif not _is_operation(words):
            note(f"{given.place}: {quoted(text)} is not read")
    return replace(given, stated=tuple((each.on(given.board), n) for each, n in given.stated))


def _is_dice(text: str) -> bool:
    with suppress(dc.ParseError):
        # `b 3` is an operation, but `pawn knight` is not.
        return bool(dc.parse_dice(text)) and not re.search(r"[a-zA-Z] \d", text)
    return False


def _with_dice(given: Given, text: str) -> Given:
    dice = as_dice(given.board.rules, text)
    if given.board.dice not in (dice, ()):
        raise dc.ParseError("dice", f"the position has {given.board.dice}, and the line has {dice}")
    return replace(given, board=with_dice(given.board, dice))


def _with_count(given: Given, depth: int, text: str) -> Given:
    digits = re.sub(r"(?<=\d)[,_](?=\d{3}\b)|\.0$", "", text)
    if not (digits.isascii() and digits.isdigit()):
        raise dc.ParseError("EPD", f"{quoted(f'D{depth} {text}')} is not a count like 'D1 20'")
    if depth > MAX_DEPTH:
        raise dc.LimitError("EPD", f"a count is deeper than the limit of {MAX_DEPTH} plies")
    return replace(given, stated=(*given.stated, (Perft(given.board, depth), str(int(digits)))))
