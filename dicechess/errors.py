"""Every error that the library raises on purpose."""


class DiceChessError(ValueError):
    """The root of all our errors."""


class ParseError(DiceChessError):
    """Input that cannot be read: `field` says where, and `cause` says why."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}"


class LimitError(ParseError):
    """Input past a stated limit."""


class IllegalMove(DiceChessError):
    """A move or turn that breaks the rule named by `rule`. Its text is a sentence that says how."""

    def __init__(self, rule: str, sentence: str) -> None:
        super().__init__(rule, sentence)
        self.rule = rule
        self.sentence = sentence

    def __str__(self) -> str:
        return self.sentence


class FaultyRule(DiceChessError):
    """A house rule raised, or gave what is no move on offer."""


class NoSuchEdge(DiceChessError, KeyError):
    """A node has no such child."""

    def __str__(self) -> str:
        return str(self.args[0])


class IllegalEdge(IllegalMove, KeyError):
    """The move has no edge because it is illegal."""
