class InputError(ValueError):
    """Input that cannot be read, or is past a stated limit.

    `line` and `column` count from 1, and are None where there is no such place. `cause` is the
    kind of fault, such as "limit".
    """

    def __init__(self, message: str, line: int = 0, column: int = 0, cause: str = "input") -> None:
        super().__init__(message)
        self.line = line or None
        self.column = column or None
        self.cause = cause


class InputNote(UserWarning):
    """A remark on the work, such as what rules print, or that a checkpoint is resumed."""
