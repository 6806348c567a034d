"""All that is known of the expected errors of one model, and the signal that a target needs."""

from .inverse import Needed, information_needed
from .known import Bound, Kind, error_bounds
from .regimes import regime

__all__ = ["Bound", "Kind", "Needed", "error_bounds", "information_needed", "regime"]
