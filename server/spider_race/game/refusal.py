"""The one way in which anything says no."""


class Refusal(Exception):
    """A request that changed nothing. `code` is for programs; `message` names the cause for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
