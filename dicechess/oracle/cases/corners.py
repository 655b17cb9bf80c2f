"""The named corner cases: one for each kind of fault that engines have had."""

from collections.abc import Iterator

import dicechess as dc
from dicechess.board import with_dice
from dicechess.oracle.cases.arising import are_targets_played, with_possible_counters
from dicechess.oracle.cases.positions import is_fair
from dicechess.victory import is_king_taken

CORNERS = {
    "a pawn must free the bishop": "7k/8/8/8/8/8/1P5P/B6K w - - 0 1 PB",
    "a forced pass ends a target": "7k/8/8/4p3/8/8/8/K7 w - e6 3 1 BRQ",
    "only one die can be played": "7k/8/8/8/8/8/8/KN6 w - - 0 1 NBQ",
    "three targets from one turn": "7k/8/8/8/8/8/P1P1P3/K7 w - - 0 1 PPP",
    "a piece on a target does not erase it": "k7/8/8/8/8/8/7P/K6R w - - 0 1 PR",
    "en passant at each place in the turn": "7k/8/8/1pP5/8/8/8/K7 w - b6 0 9 PKK",
    "each of three targets can be used": "k7/8/8/pPpP1pP1/8/8/8/7K w - a6c6f6 0 9 P",
    "a pawn that arrives is too late": "k7/8/8/5p2/6P1/8/8/7K w - f6 0 9 PP",
    "a pawn that replaces another inherits nothing": "k7/8/8/5pP1/6P1/8/8/7K w - f6 0 9 PPP",
    "a capture on an occupied target is ordinary": "k7/8/5n2/5pP1/8/8/8/7K w - f6 0 9 P",
    "a vacated target works again": "k7/8/5n2/5pP1/4N3/8/8/7K w - f6 0 9 PNN",
    "promotion does not erase a target": "7k/4n3/3P4/3Pp3/8/8/8/K7 w - e6 0 1 PPP",
    "a captured pawn takes its target with it": "k7/8/8/5pP1/8/4N3/8/7K w - f6 0 9 PN",
    "the mover's own target is no capture": "k7/8/8/8/5P2/8/6P1/7K w - f3 0 9 P",
    "castling spends two dice": "7k/8/8/8/8/8/8/R3K3 w Q - 0 9 RK",
    "no castling without a rook die": "7k/8/8/8/8/8/8/R3K3 w Q - 0 9 QKK",
    "castling out of, through and into attack": "k1rrr3/8/8/8/8/8/8/R3K3 w Q - 4 9 RK",
    "a knight on b1 must leave first": "k7/8/8/8/8/8/P2P4/RN2K3 w Q - 0 9 NRK",
    "the rook moves again after castling": "8/k7/8/8/8/8/8/4K2R w K - 3 9 RRK",
    "rook takes rook, and both rights end": "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 7 9 R",
    "a rook that returns has no right": "k7/8/8/8/8/8/8/4K2R w K - 0 9 RR",
    "a king is taken at home": "r3k2r/8/8/8/8/8/4R3/K7 w kq - 5 9 PRK",
    "the dice choose the promotion": "k7/6P1/8/8/8/8/8/7K w - - 0 9 PB",
    "a pawn takes the king without promoting": "6k1/5P2/8/8/8/8/8/K7 w - - 0 9 P",
    "a short turn that takes the king is legal": "8/8/5k2/8/6N1/8/5P2/K7 w - - 0 9 PPN",
    "a move is legal only as a way to the king": "8/8/8/5k2/8/6N1/5P2/7K w - - 0 9 PPN",
    "turns that take the king set the maximum": "8/5B1P/6k1/8/8/8/P7/3K4 w - - 0 9 PPN",
    "kings may touch": "8/8/8/3kK3/8/8/8/8 w - - 0 9 K",
    "a pinned piece moves and attacks": "k3r3/8/8/8/8/8/4N3/4K3 w - - 0 9 N",
    "the clock has no ceiling": "k7/8/8/8/8/8/8/7K w - - 127 99 KK",
    "a finished game has no turns": "6P1/8/8/8/8/8/8/K7 w - - 0 9 PPK",
    "a queen attacks once": "7k/8/8/8/3p2Q1/2P2N2/8/3RK3 w - - 0 9 Q",
    "a pawn attacks an empty diagonal": "k7/8/8/8/8/8/3PP3/7K w - - 0 9 P",
    "en passant opens the king's rank": "7k/8/8/K2pP2r/8/8/8/8 w - d6 0 9 P",
    "en passant takes the pawn that gives check": "7k/8/8/3pP3/4K3/8/8/8 w - d6 0 9 P",
    "only the rook crosses an attacked square": "1r5k/8/8/8/8/8/8/R3K3 w Q - 0 9 RK",
    "a promotion takes a rook that had its right": "4k2r/6P1/8/8/8/8/8/K7 w k - 0 9 P",
    "a double check": "k3r3/8/8/8/8/5n2/6P1/4K3 w - - 0 9 PK",
    "en passant twice in a turn, on both edges": "k7/8/8/pP4Pp/8/8/8/7K w - a6h6 0 9 PP",
    "only a pawn captures en passant": "7k/8/8/2BpK3/8/8/8/8 w - d6 0 9 BK",
    "a king takes a rook that had its right": "r3k3/1K6/8/8/8/8/8/8 w q - 0 9 K",
    "more turns than a small buffer holds": "k7/8/8/8/3Q4/8/8/7K w - - 0 9 QQQ",
    "promotion keeps the mover's own target": "7k/4P3/8/8/3pP3/8/8/K7 w - e3 0 9 P",
    "the start": "startpos PNB",
    "a piece passes through a target": "7k/8/7K/5Pp1/8/8/8/8 w - g6 0 9 PKK",
    "a piece lands on its own side's usable target": "k7/8/8/8/6p1/8/7P/K6R w - - 0 9 PR",
    "castling and en passant": "k7/8/8/3pP3/8/8/8/4K2R w K d6 0 9 PRK",
    "castling and a promotion": "8/6P1/1k6/8/8/8/8/R3K3 w Q - 0 9 PRK",
    "castling and a double step": "k7/8/8/8/1p6/8/P7/4K2R w K - 0 9 PRK",
    "castling and the king's capture": "5k2/8/8/8/8/8/8/4K2R w K - 0 9 RRK",
    "en passant, a double step and the king's capture": "8/2k5/8/3pP3/1p6/8/P7/7K w - d6 0 9 PPP",
    "two promotions and a double step": "k7/5PP1/8/8/1p6/8/P7/7K w - - 0 9 PPP",
}
LONG_LIST_CORNER = "6nk/6pp/8/8/8/8/P2P3P/KQ1Q3Q w - - 0 9"  # QQQ has 70,086 turns
CORNERS_960 = {
    "the king stays put": "k7/8/8/8/8/8/8/6KR w K - 0 9 RK",
    "the rook stays put": "k7/8/8/8/8/8/8/3RK3 w Q - 0 9 RK",
    "king and rook swap": "k7/8/8/8/8/8/8/5KR1 w K - 0 9 RRK",
    "an inner rook holds the right": "k7/8/8/8/8/8/8/4KR1R w F - 0 9 RK",
    "a rook that comes outside changes the letter": "k7/8/8/8/8/8/7R/4KR2 w K - 0 9 R",
    "the rook shields the king": "7k/8/8/8/8/8/8/qRK5 w Q - 0 9 RK",
    "the rook's way is blocked beyond the king's": "7k/8/8/8/8/8/8/RK1N4 w Q - 0 9 RKN",
    "the king crosses the whole rank": "7k/8/8/8/8/8/8/RK5R w KQ - 0 9 RK",
}
CORNERS_OF_ONE_MOVE = {
    "a rook die alone may castle": "k7/8/8/8/8/8/8/4K2R w K - 0 9 NR",
    "doubles of a piece that is gone": "k7/8/8/8/8/8/P7/7K w - - 0 9 QQ",
    "a check that the roll cannot answer": "k3r3/8/8/8/8/8/P7/4K3 w - - 0 9 PN",
    "a king in check takes the other one first": "k3r3/8/8/8/8/8/8/R3K3 w - - 0 9 RQ",
    "mate, whatever the dice show": "k7/8/8/8/8/8/5PPP/r5K1 w - - 0 9 PK",
}
CORNERS_OF_ONE_DIE = {
    "a knight die promotes to a knight": "k7/6P1/8/8/8/8/8/7K w - - 0 9 N",
    "a queen die takes the king with a pawn": "6k1/5P2/8/8/8/8/8/K7 w - - 0 9 Q",
    "a king die does not promote": "k7/6P1/8/8/8/8/8/7K w - - 0 9 K",
    "a king die castles": "k7/8/8/8/8/8/8/4K2R w K - 0 9 K",
}


def corner_boards(rules: dc.Rules, any_position: bool = False) -> Iterator[dc.Board]:
    """Those that the rule set can use, in both colours, with as many dice as it has."""
    more = (CORNERS_960 if rules.chess960 else {}) | (CORNERS_OF_ONE_MOVE if rules.one_move else {})
    more |= CORNERS_OF_ONE_DIE if rules.dice == 1 else {}
    for dfen in (more | CORNERS).values():
        position, _, dice = dfen.rpartition(" ")
        roll = dc.Roll(dc.parse_dice(dice)[: rules.dice])
        board = with_dice(dc.parse(position, rules=rules), roll)
        is_possible = is_fair(board) and (rules.king_capture_wins or not is_king_taken(board))
        if is_possible and any_position:
            yield from (board, dc.mirror(board))
        elif is_possible and are_targets_played(board):
            yield from map(with_possible_counters, (board, dc.mirror(board)))
