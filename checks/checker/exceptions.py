"""The two ways in which the checker says no."""


class Unreadable(ValueError):
    """Text or data that is no statement or certificate. The message names the cause."""


class Stuck(Exception):
    """A step does not apply, or would be too large. The message completes "Stuck: ..."."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Stuck(otherwise)
