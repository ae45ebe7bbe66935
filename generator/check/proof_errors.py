"""Why an evaluation over symbols stops."""


class Unprovable(Exception):
    """The proof cannot go on. The message says why, in a teacher's words."""


class Unsupported(Unprovable):
    """Nor could it for fewer values of the params."""


class OverBudget(Unprovable):
    def __init__(self, reason: str = "its algebra is too large") -> None:
        super().__init__(reason)


class Impossible(Exception):
    """No variant lies in this region."""
