"""All that decides the numbers of a trial, in a form that can be stored and sent."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import blake2b
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from ...theory.core.estimator import Estimator
from ..models.model import Model
from ..models.recipes import model_from, recipe_of
from ..models.user_functions import UserFunction


@dataclass(frozen=True)
class Setting:
    """An estimator on a model, with a seed.

    Attributes
    ----------
    recipe
        The model's kind and the arguments that make it, as JSON.
    threshold
        The τ of threshold testing, unless it is the default.
    """

    recipe: str
    estimator: Estimator | UserFunction
    seed: int
    threshold: float | None
    _own_model: Model | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of(
        cls, model: Model, estimator: Estimator | UserFunction, seed: int, tau: float | None
    ) -> "Setting":
        tau = tau if estimator is Estimator.THRESHOLD else None
        return cls(recipe_of(model), estimator, seed, tau, None if model.is_gaussian else model)

    @property
    def model(self) -> Model:
        """A Gaussian model comes from its recipe, so that equal recipes give equal trials."""
        return self._own_model or model_from(self.recipe)

    def rewind(self, rng: np.random.Generator, trial: int) -> None:
        """Put an SFC64 generator at the start of that trial's stream.

        Its state is a hash of the model, seed and trial alone, so estimators see the same
        databases. This is ten times as quick as making a generator, which counts at n = 50.
        """
        digest = blake2b(f"{self._stream} {self.seed} {trial}".encode(), digest_size=32).digest()
        rng.bit_generator.state = {
            "bit_generator": "SFC64",
            "state": {"state": np.frombuffer(digest, "<u8")},
            "has_uint32": 0,
            "uinteger": 0,
        }

    @cached_property
    def _stream(self) -> str:
        """The recipe without a sampler's fingerprint, which depends on the version of Python."""
        recipe = json.loads(self.recipe)
        recipe.pop("fingerprint", None)
        return json.dumps(recipe)


class Batch(NamedTuple):
    """Consecutive trials of one setting."""

    setting: Setting
    trials: range


@cache
def library_versions() -> str:
    """The versions of the libraries on which the numbers of a seeded trial depend."""
    return ", ".join(
        f"{name} {version(name)}" for name in ("alignlimits", "numpy", "scipy", "numba")
    )
