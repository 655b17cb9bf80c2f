"""One test for each rule, with its position drawn."""

# fmt: off
from helpers import after, illegal, refusal, texts

import dicechess as dc
from dicechess import diagram


def test_nothing_moves_once_a_king_has_been_captured():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . . . K
    """, dice="RRK")
    assert refusal(board, "a1a8 a8b8") == "game-over"
    won = dc.play(board, "a1a8")
    assert dc.dfen(won) == "R7/8/8/8/8/8/8/7K w - - 0 1"
    assert dc.outcome(won) == dc.Outcome(dc.WHITE, "king-capture")
    assert refusal(won, "pass") == refusal(won, "h1h2") == refusal(won, "e4e5") == "game-over"
    assert not (dc.legal_moves(won) or dc.legal_turns(won) or dc.successors(won))
    assert not (dc.all_moves(won) or dc.dice_moves(won) or len(dc.legal_turns(won)))


def test_nothing_moves_before_the_roll():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . . . K
    """)
    assert refusal(board, "a1a2") == refusal(board, "pass") == "not-rolled"
    assert illegal(board, "pass", dc.step).rule == "not-rolled"
    assert dc.dice_moves(board) == ()


def test_a_move_starts_on_a_piece_of_the_side_to_move():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . . . K
    """, dice="RK")
    assert refusal(board, "b1b2") == "empty-origin"
    assert refusal(board, "a8a7") == "not-your-piece"


def test_a_move_spends_an_unspent_die_of_its_kind():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . . . K
    """, dice="RK")
    assert refusal(board, "a1a2 a2a3") == "no-die"
    assert refusal(board, "a1a2 h1h2 h2h3") == "no-die"
    assert after(board, "h1h2 a1a2") == "7k/8/8/8/8/8/R6K/8 b - - 2 1"


def test_a_piece_moves_along_its_vectors_within_its_reach():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . P . . .
        . . . . . . . .
        R . . . . . N K
    """, dice="PRK")
    for move in ("a1b2", "h1h3", "e3e5", "e3e2", "a1a1"):
        assert refusal(board, move) == "no-such-move"


def test_slides_and_pawn_steps_need_empty_squares():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . n . . . .
        p . n . N . . .
        . . P P P . . .
        R . . . . . . K
    """, dice="PR")
    for move in ("a1a4", "c2c3", "c2c4", "d2d4", "e2e3"):
        assert refusal(board, move) == "blocked"


def test_no_piece_lands_on_its_own_colour():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . N . . . . . .
        P . . . . . . .
        R . . . . . . K
    """, dice="PR")
    assert refusal(board, "a1a2") == refusal(board, "a2b3") == "own-capture"


def test_a_pawn_moves_diagonally_only_to_capture():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . p . . . .
        . . . . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . K
    """, dice="P")
    assert refusal(board, "e4f5") == "pawn-diagonal"
    assert texts(dc.legal_moves(board)) == ["e4d5", "e4e5"]


def test_the_rule_set_says_whether_taking_the_king_wins_or_is_refused():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . . . K
    """, dice="R")
    verdict = dc.validate.validate(board, dc.parse_move("a1a8"))
    assert (bool(verdict), verdict.rule) == (True, "king-capture")
    gentle = diagram(str(board), rules=dc.NO_KING_CAPTURE)
    assert refusal(gentle, "a1a8") == "king-capture"
    assert "a1a7" in dc.legal_moves(gentle) and "a1a8" not in dc.legal_moves(gentle)


def test_a_pawn_promotes_on_the_last_rank_unless_it_takes_the_king():
    board = diagram("""
        . . . k . . . .
        . . P . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        P . . . . . . .
        . . . . . . . K
    """, dice="PN")
    assert refusal(board, "c7c8") == refusal(board, "c7d8q") == "promotion"
    assert refusal(board, "a2a3q") == "promotion"
    assert after(board, "c7d8") == "3P4/8/8/8/8/8/P7/7K w - - 0 1"
    assert after(board, "c7c8n c8b6") == "3k4/8/1N6/8/8/8/P7/7K b - - 1 1"


def test_castling_spends_a_king_die_and_a_rook_die_and_ignores_attacks():
    board = diagram("""
        k . . . r r r .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R N . . K . . R
    """, castling="KQ", dice="RK")
    assert after(board, "e1g1") == "k3rrr1/8/8/8/8/8/8/RN3RK1 b - - 1 1"
    assert refusal(board, "e1c1") == "castling"
    assert refusal(diagram(str(board), dice="KK"), "e1g1") == "castling"
    assert refusal(diagram(str(board), dice="RR"), "e1g1") == "no-die"
    assert refusal(diagram(str(board), castling="Q"), "e1g1") == "castling"
    assert "e1g1" not in dc.dice_moves(diagram(str(board), dice="KK"))


def test_a_right_is_lost_when_its_king_or_rook_moves_or_is_captured():
    board = diagram("""
        r . . . k . . r
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . K . . R
    """, castling="KQkq", dice="RK")
    assert dc.dfen(dc.step(board, "h1h8")).split()[2] == "Qq"
    assert dc.dfen(dc.step(board, "e1e2")).split()[2] == "kq"


def test_only_a_king_castles_and_only_at_its_own_end():
    board = diagram("""
        . . . . K . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        k . . . R . . .
    """, dice="RK")
    assert refusal(board, "e8g8") == "no-such-move"
    assert dc.dfen(dc.step(board, "e1g1")) == "4K3/8/8/8/8/8/8/k5R1 w - - 1 1 K"


def test_a_pawn_that_arrives_this_turn_cannot_capture_en_passant():
    board = diagram("""
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . p . . . .
        . . P . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """, en_passant="d6", dice="PP")
    assert refusal(board, "e4e5 e5d6") == refusal(board, "c4c5 c5d6") == "en-passant"
    assert "e5d6" not in dc.legal_moves(dc.step(board, "e4e5"))
    late = diagram(str(board), rules=dc.DICE_LATE_EP)
    assert after(late, "e4e5 e5d6") == "4k3/8/3P4/8/2P5/8/8/4K3 b - - 0 1"


def test_a_late_pawn_stays_late_while_others_move():
    board = diagram("""
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . p . . . .
        . . P . P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """, en_passant="d6", dice="PPP")
    assert refusal(board, "e4e5 c4c5 e5d6") == "en-passant"
    assert refusal(diagram(str(board), dice="PPK"), "e4e5 e1e2 e5d6") == "en-passant"


def test_a_capture_on_an_occupied_target_is_ordinary_and_the_target_outlasts_it():
    board = diagram("""
        . . . . k . . .
        . . . . . . . .
        . . . n . . . .
        . . P p P . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """, en_passant="d6", dice="PPP")
    assert after(board, "e5d6 d6d7 c5c6") == "4k3/3P4/2P5/3p4/8/8/8/4K3 b - - 0 1"
    assert after(board, "e5d6 d6d7 c5d6") == "4k3/3P4/3P4/8/8/8/8/4K3 b - - 0 1"


def test_only_a_pawn_captures_en_passant():
    board = diagram("""
        . . . . k . . .
        . . . . . . . .
        . . . . . . . .
        . . . p B . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . K . . .
    """, en_passant="d6", dice="B")
    assert after(board, "e5d6") == "4k3/8/3B4/3p4/8/8/8/4K3 b - - 1 1"


def test_a_turn_spends_as_many_dice_as_it_can():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . P . . . . . P
        B . . . . . . K
    """, dice="PB")
    assert texts(dc.legal_moves(board)) == ["b2b3", "b2b4"]
    assert refusal(board, "h2h3") == refusal(board, "b2b3") == refusal(board, "pass") == "max-dice"
    assert illegal(board, "h2h3", dc.step).rule == "max-dice"


def test_a_begun_turn_remembers_its_maximum():
    board = diagram("""
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . k . . . . .
        . . . . . . . .
        . N . . . . . .
        . . P . . . . .
        K . . . . . . .
    """, dice="PPN")
    begun = dc.step(board, "c2c4")
    assert texts(dc.legal_moves(begun)) == texts(dc.legal_turns(begun)) == ["b3c5"]
    assert refusal(begun, "b3a5") == "max-dice"
    assert len(dc.legal_moves(dc.parse(dc.dfen(begun)))) == 5


def test_a_side_that_cannot_spend_a_die_passes():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . K
    """, side="b", dice="PNB", clock=7, move_number=3)
    assert dc.legal_moves(board) == ()
    assert texts(dc.legal_turns(board)) == ["pass"]
    assert dc.dfen(dc.step(board, "pass")) == "7k/8/8/8/8/8/8/7K w - - 7 4"
    assert dc.successors(board) == {dc.step(board, "pass")}


def test_in_chess_a_move_may_not_expose_the_king():
    board = diagram("""
        k . . . r r . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . N . . .
        . . . . K . . R
    """, castling="K", rules=dc.CHESS)
    assert refusal(board, "e2c3") == refusal(board, "e1f1") == "self-check"
    assert refusal(board, "e1g1") == "castling"
    assert refusal(board, "pass") == "max-dice"
    assert refusal(board, "h1h2 h2h3") == "no-die"
    assert "e2c3" in dc.all_moves(board) and "e1g1" not in dc.all_moves(board)


def test_in_chess_a_side_with_no_move_is_mated_or_stalemated():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . K . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . Q
        . . . . . . . .
    """, rules=dc.CHESS, clock=99)
    assert dc.outcome(dc.play(board, "h2h8")) == dc.Outcome(dc.WHITE, "checkmate")
    stalemate = dc.play(board, "h2c7")
    assert dc.outcome(stalemate) == dc.Outcome(None, "stalemate")
    assert list(dc.legal_turns(stalemate)) == []
    assert refusal(stalemate, "pass") == "game-over"


def test_without_dice_or_self_check_a_side_with_no_move_passes():
    board = diagram("""
        K B . . . . . k
        P P P . . . . .
        P P P . . . . .
        P P P . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
    """, rules=dc.Rules(dice=0))
    assert texts(dc.legal_moves(board)) == ["c7c8b", "c7c8n", "c7c8q", "c7c8r"]
    stuck = dc.parse("KBk5/PPP5/8/8/8/8/8/8", rules=dc.Rules(dice=0, king_capture_wins=False))
    assert texts(dc.legal_turns(stuck)) == ["pass"]
    assert dc.outcome(stuck) is None


def test_the_game_is_drawn_when_a_turn_ends_with_the_clock_at_100():
    board = diagram("""
        . . . . . . . k
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        P . . . . . . .
        . . . . . . . K
    """, dice="PK", clock=99)
    assert dc.outcome(board) is None
    assert dc.outcome(dc.step(board, "h1h2")) is None
    assert dc.outcome(dc.play(board, "h1h2 a2a3")) is None
    drawn = dc.play(diagram(str(board), dice="K"), "h1h2")
    assert dc.outcome(drawn) == dc.Outcome(None, "clock")
    assert dc.perft(drawn, rolls=["k"]) == 3


def test_the_side_that_still_has_its_king_has_won():
    assert str(dc.outcome(dc.parse("k7/8/8/8/8/8/8/8 w"))) == "Black wins (king-capture)"
    assert str(dc.outcome(dc.parse("k7/8/8/8/8/8/8/K7 w - - 100 80"))) == "Draw (clock)"


def test_a_pawn_that_steps_onto_its_own_sides_target_takes_nothing():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . P . . .
        . . . . . . . .
        . . . . P . . .
        . . . . . . . K
    """, en_passant="e3", dice="P")
    assert after(board, "e2e3") == "k7/8/8/8/4P3/4P3/8/7K b - e3 0 1"


def test_new_dice_start_a_new_turn_in_which_no_pawn_is_late():
    begun = dc.step(dc.parse("4k3/8/8/3p4/4P3/8/8/4K3 w - d6 0 1 PP"), "e4e5")
    assert "e5d6" in dc.unfold(begun, rolls=["P"])["P"]


def test_each_double_step_leaves_a_target_and_no_other_piece_does():
    board = diagram("""
        k . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        P . P . . . . R
        . . . . . . . K
    """, dice="PPR")
    assert after(board, "a2a4 c2c4 h2h4") == "k7/8/8/8/P1P4R/8/8/7K b - a3c3 1 1"


def test_two_orders_of_the_same_moves_have_one_successor():
    board = dc.parse("k7/8/8/8/p1p5/8/P1P5/7K w - - 0 1 PP")
    assert [dc.dfen(each) for each in dc.successors(board)] == ["k7/8/8/8/p1p5/P1P5/8/7K b - - 0 1"]


def test_castling_long_needs_every_square_of_the_kings_way_safe():
    for rook in ("2r5", "3r4"):
        board = dc.parse(f"7k/{rook}/8/8/8/8/8/R3K3 w Q", rules="chess")
        assert refusal(board, "e1c1") == "castling"


def test_a_pawn_on_either_edge_can_be_too_late_or_have_its_victim_there():
    for position, turn in [
        ("7k/8/8/1p6/P7/8/8/7K w - b6", "a5 a5b6"),
        ("k7/8/8/7p/6P1/8/8/7K w - h6", "g5 g5h6"),
    ]:
        assert refusal(dc.parse(f"{position} 0 2 PP"), turn) == "en-passant"
