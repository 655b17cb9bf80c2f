"""Each rule in a sentence, for reports and explanations."""

from dicechess.house.answers import marked
from dicechess.model.move import PROMOTIONS
from dicechess.model.rule_names import HOUSE_RULE, Rule
from dicechess.model.rule_set import Rules
from dicechess.notation.refusals import house_sentences, in_dice
from dicechess.rules.payment import CASTLING_PRICE
from dicechess.support.caches import without_house
from dicechess.support.text import join_with_or

PRINCIPLES: dict[str, str] = {
    Rule.GAME_OVER: "After the game has ended, nothing moves.",
    Rule.NOT_ROLLED: "The roll comes first.",
    Rule.NO_SUCH_ROLL: "In a game, a roll is one that can be thrown there.",
    Rule.EMPTY_ORIGIN: "A move needs a piece to move.",
    Rule.NOT_YOUR_PIECE: "A side moves only its own pieces.",
    Rule.NO_DIE: "Each move uses up one die that shows the moving piece.",
    Rule.NO_SUCH_MOVE: "A piece goes along any of its moving vectors, as far as its reach.",
    Rule.BLOCKED: "A slide passes only empty squares, and a pawn that steps ahead needs one.",
    Rule.OWN_CAPTURE: "A side never takes its own pieces.",
    Rule.PAWN_DIAGONAL: "A pawn captures diagonally, and goes that way for nothing else.",
    Rule.KING_CAPTURE: "Taking a king wins at once, unless the rule set refuses it.",
    Rule.PROMOTION: (
        f"On the last rank a pawn becomes a {join_with_or(PROMOTIONS)}, which can move at once; "
        "a pawn that takes the king there stays a pawn."
    ),
    Rule.EN_PASSANT: (
        "Each double step leaves a target for the opponent's next turn, unless its pawn moves on "
        "or is taken. A pawn that began that turn beside it may capture while the square is empty."
    ),
    Rule.MAX_DICE: (
        "Use as many of your dice as you can. Only a turn that takes the king may use fewer, and "
        "such a turn counts too when finding how many you can use."
    ),
    Rule.SELF_CHECK: "Only in standard chess must a move leave its own king unattacked.",
    HOUSE_RULE: "A move is allowed only if `allowed_moves`, in rules/generation.py, lists it.",
    # Topics that have no rule of their own, because no move can break them:
    "side-to-move": "The sides take turns.",
    "clock": "The clock counts micro-moves since the last pawn move or capture, with no ceiling.",
    "move-number": "The move number goes up after each of Black's turns, passes too.",
    "attacks": "Attack is geometry, whoever is to move or is pinned, and a piece counts once.",
    "perft": "Perft counts lines of N plies: a pass is one, a game that ends early is not.",
    "protocol": "A valid request is answered with ok and each item once.",
}


def principle(rule: str, rules: Rules) -> str:
    """The sentence for `rule`, as this rule set has it."""
    match rule:
        case Rule.CASTLING:
            costs = " or ".join(map(in_dice, CASTLING_PRICE[rules.castling]))
            dice = f", {costs}" if rules.dice else ""
            may = "may not" if rules.self_check else "may"
            return (
                f"Castling needs empty squares{dice} and its right, which goes when that king or "
                f"rook moves or is taken. The king {may} castle out of, through or into attack."
            )
        case Rule.MAX_DICE | Rule.NO_DIE if not rules.dice:
            return "A turn is one move, and nobody passes who has one."
        case Rule.PROMOTION if not rules.dice:
            return f"On the last rank a pawn becomes a {join_with_or(PROMOTIONS)}."
        case Rule.MAX_DICE if rules.one_move:
            return "A turn is one move, and a side passes only if its dice pay for none."
        case Rule.MAX_DICE if not rules.max_dice:
            return "A turn goes on while an unspent die can be spent, until the game is over."
        case Rule.MAX_DICE if marked(rules, "wins", "ends"):
            return PRINCIPLES[rule].replace("takes the king", "ends early by a rule")
        case Rule.NO_DIE if payers := marked(rules, "pays"):
            others = " ".join(f"{each.name}: {each.sentence}" for each in payers)
            return f"{principle(rule, without_house(rules))} But by {others}"
        case Rule.NO_DIE if rules.die_promotes:
            return "A move needs a die that shows its piece, or the piece that its pawn becomes."
        case Rule.PROMOTION if rules.die_promotes:
            return (
                "On the last rank a pawn becomes the piece that the die shows, or with a pawn die "
                f"a {join_with_or(PROMOTIONS)}; a pawn that takes the king there stays a pawn."
            )
        case Rule.NO_DIE if rules.wild_doubles:
            return "A move needs a die that shows its piece, unless both dice show the same."
        case Rule.SELF_CHECK if rules.dice or rules.king_capture_wins:
            return "A move may not leave its own king attacked, unless it takes the other king."
    return (PRINCIPLES | house_sentences(rules))[rule]
