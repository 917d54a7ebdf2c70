"""The one way in which anything says no."""


class Refusal(Exception):
    """A request that changed nothing. `code` is for programs; `message` names the cause for people.

    `details` holds the facts that the message gives, for a client that words it in another language.
    """

    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return self.message


def wrong(field: str, why: str) -> Refusal:
    return Refusal("bad_message", f"`{field}` {why}.", field=field)
