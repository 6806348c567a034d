"""The canonical form of Lemma 4, for covariances of any rank."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ....theory.core.exceptions import InputError
from ...array_types import Floats
from ...estimators.density import Density, information_density

# A column that both tables share exactly would have infinite weight.
MAX_CORRELATION = 1 - 1e-6
_NEGLIGIBLE = 1e-12


@dataclass(frozen=True, eq=False)
class CanonicalForm:
    """Affine maps under which a true pair has unit variances, and correlations rho axis by axis."""

    a_mean: Floats
    b_mean: Floats
    a_axes: Floats
    b_axes: Floats
    rho: Floats

    def of_a(self, rows: Any) -> Floats:
        """Rows of A, dense or sparse, in canonical form."""
        return rows @ self.a_axes - self.a_mean @ self.a_axes

    def of_b(self, rows: Any) -> Floats:
        """Rows of B, dense or sparse, in canonical form."""
        return rows @ self.b_axes - self.b_mean @ self.b_axes

    def scores(self, a: Any, b: Any) -> Density:
        """The information density of each row of A with each row of B."""
        return information_density(self.of_a(a), self.of_b(b), self.rho)

    def with_correlations(self, rho: Floats, *, above: float) -> "CanonicalForm":
        """The leading axes with these falling correlations, down to `above`; one at least."""
        count = max(np.count_nonzero(rho > above), 1)
        return replace(
            self,
            a_axes=self.a_axes[:, :count],
            b_axes=self.b_axes[:, :count],
            rho=rho[:count].clip(above, MAX_CORRELATION),
        )


def canonical_form(mean: ArrayLike, covariance: ArrayLike, a_columns: int) -> CanonicalForm:
    """The canonical form of features with a known mean and covariance.

    Parameters
    ----------
    mean, covariance
        Of a true pair: A's columns, then B's. Constant and collinear columns are welcome.
    a_columns
        How many of the columns are A's.

    Examples
    --------
    >>> canonical_form([0, 5], [[4, -3], [-3, 9]], 1).rho
    array([0.5])
    """
    mean, covariance = np.asarray(mean, float), np.asarray(covariance, float)
    if mean.ndim != 1 or covariance.shape != (mean.size, mean.size):
        raise InputError(
            f"The mean has shape {mean.shape} and the covariance {covariance.shape}; "
            "a vector and a square matrix of its size are expected."
        )
    if not 0 < a_columns < mean.size:
        raise InputError(f"A cannot have {a_columns} of the {mean.size} columns.")
    if not (np.isfinite(mean).all() and np.isfinite(covariance).all()):
        raise InputError("The mean and covariance must be finite.")
    variances = abs(covariance.diagonal())
    if not (variances[:a_columns].any() and variances[a_columns:].any()):
        raise InputError("The covariance leaves every column of one table constant.")
    scale = np.sqrt(np.where(variances > 0, variances, 1))
    correlation = covariance / np.outer(scale, scale)
    if not np.allclose(correlation, correlation.T, atol=1e-6):
        raise InputError("The covariance is not symmetric.")
    if np.linalg.eigvalsh(correlation)[0] < -1e-6:
        raise InputError("The covariance is not positive semidefinite.")
    form = decompose(mean, correlation, a_columns)
    a_scale, b_scale = np.split(scale[:, None], [a_columns])
    form = replace(form, a_axes=form.a_axes / a_scale, b_axes=form.b_axes / b_scale)
    return form.with_correlations(form.rho, above=1 - MAX_CORRELATION)


def decompose(mean: Floats, covariance: Floats, split: int, ridge: float = 0) -> CanonicalForm:
    """Lemma 4's construction on columns of like scale. A ridge favours high-variance axes."""
    of_a, of_b = covariance[:split, :split], covariance[split:, split:]
    a_white, b_white = whitening(of_a, ridge), whitening(of_b, ridge)
    cross = a_white.T @ covariance[:split, split:] @ b_white
    # The SVD of cross, by way of its square: LAPACK's own can fail on many tiny singular values.
    left = np.linalg.eigh(cross @ cross.T)[1][:, ::-1][:, : min(cross.shape)]
    right = cross.T @ left
    a_axes, b_axes = a_white @ left, b_white @ right
    a_spread = np.sqrt((a_axes * (of_a @ a_axes)).sum(axis=0))
    b_spread = np.sqrt((b_axes * (of_b @ b_axes)).sum(axis=0).clip(min=_NEGLIGIBLE**2))
    rho = (right**2).sum(axis=0) / (a_spread * b_spread)
    return CanonicalForm(mean[:split], mean[split:], a_axes / a_spread, b_axes / b_spread, rho)


def whitening(covariance: Floats, ridge: float = 0) -> Floats:
    """Stands in for the Cholesky factor's inverse, and leaves out axes that do not vary."""
    variances, axes = np.linalg.eigh(covariance)
    varying = variances > _NEGLIGIBLE * variances[-1]
    return axes[:, varying] / np.sqrt(variances[varying] + ridge)
