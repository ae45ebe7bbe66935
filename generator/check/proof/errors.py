"""Why an evaluation over symbols stops."""

from generator.language.operations import Value


class Unprovable(Exception):
    """The proof cannot go on. The message says why, in a teacher's words."""


class Unsupported(Unprovable):
    """Nor could it for fewer values of the params."""


class OverBudget(Unprovable):
    def __init__(self, reason: str = "its algebra is too large") -> None:
        super().__init__(reason)


class Mismatch(Unprovable):
    def __init__(self, difference: Value = None, sides: tuple[Value, Value] | None = None) -> None:
        super().__init__("algebra alone does not show that the steps match the model")
        self.difference = difference
        self.sides = sides
        """The steps' value and the model's, where both are plain and no rounding explains it."""


class Impossible(Exception):
    """No variant lies in this region."""


class Refuted(Exception):
    """Holds what is wrong, and the settings of a variant that shows it."""
