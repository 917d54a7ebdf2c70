"""The two ways in which a call fails."""


class Refused(Exception):
    """The server said no, and nothing changed. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"


class ConnectionLost(ConnectionError):
    """The server is out of reach. What was sent last may or may not have been applied."""
