"""All that is known of the expected errors of one model."""

from .known import Bound, Kind, error_bounds
from .regimes import regime

__all__ = ["Bound", "Kind", "error_bounds", "regime"]
