"""The exact laws against direct quadrature, with mpmath where floats cannot hold the answer.

Each peer is told where its integrand peaks, and works to the same digits as we do.
"""

import time
from collections.abc import Callable
from decimal import Decimal

import mpmath as mp
import numpy as np
from scipy import integrate, special, stats

from alignlimits.numerics.analysis.laws.expected_errors import exact_errors
from alignlimits.numerics.models.model import Model, database, planted


def planted_rows(model: Model) -> mp.mpf:
    mu = mp.sqrt(2 * mp.mpf(model.information.evalf(mp.mp.dps)))
    knee = mp.sqrt(2 * mp.log(model.columns))

    def integrand(w: mp.mpf) -> mp.mpf:
        beaten = -mp.expm1((model.columns - 1) * mp.log1p(-mp.ncdf(-w)))
        return mp.npdf(w - mu) * beaten

    # mpmath's tolerance is absolute.
    scale = integrand(knee)
    cuts = [knee + offset for offset in (-12, -2, 0, 2, 12)]
    return model.n * scale * mp.quad(lambda w: integrand(w) / scale, cuts)


def database_threshold(model: Model) -> mp.mpf:
    """A true pair's score, less I and over ρ, has a variance-gamma density."""
    information, tau = mp.mpf(model.information.evalf(mp.mp.dps)), mp.log(model.columns)
    rho, order = mp.sqrt(-mp.expm1(-2 * information / model.dims)), mp.mpf(model.dims - 1) / 2
    edge = (information - tau) / rho

    def density(s: mp.mpf) -> mp.mpf:
        return (abs(s) / 2) ** order * mp.besselk(order, abs(s)) / mp.gamma(order + 0.5)

    scale = density(edge)
    missed = mp.quad(lambda s: density(s) / scale, [edge, edge + 10, mp.inf])
    accepted = mp.quad(lambda s: density(s) / scale * mp.exp(rho * (s - edge)), [-mp.inf, 0, edge])
    rivals = mp.mpf(model.columns - 1) / model.columns
    return model.n * scale * (missed + rivals * accepted) / (2 * mp.sqrt(mp.pi))


def database_rows(model: Model) -> float:
    r, dims = model.rho[0] ** 2, model.dims

    def integrand(true: float, a: float) -> float:
        nearer = special.chndtr(true * (1 - r), dims, a / r)
        beaten = -np.expm1((model.columns - 1) * np.log1p(-min(nearer, 1 - 1e-16)))
        return stats.chi2.pdf(a, dims) * stats.ncx2.pdf(true, dims, a * (1 - r) / r) * beaten

    return model.n * integrate.dblquad(integrand, 0, 100, 0, 150, epsabs=0, epsrel=1e-8)[0]


def timed(job: Callable[..., object], *arguments: object, **options: object) -> tuple[str, float]:
    start = time.perf_counter()
    return str(job(*arguments, **options)), time.perf_counter() - start


def main() -> None:
    cases = [
        ("planted, n = 10⁶", planted("1e6", x=2), "max-row", 8, planted_rows),
        ("planted, n = 10¹⁰⁰", planted("1e100", x=2), "max-row", 40, planted_rows),
        ("10 features, n = 10⁶", database("1e6", x=2, dims=10), "threshold", 8, database_threshold),
        (
            "40 features, n = 10¹⁰⁰",
            database("1e100", x=2, dims=40),
            "threshold",
            40,
            database_threshold,
        ),
        ("10 features, n = 1000", database(1000, x=2, dims=10), "max-row", 8, database_rows),
    ]
    print(
        "| model | estimator | digits | ours (s) | peer | peer (s) | ratio | relative difference |"
    )
    print("|---|---|--:|--:|---|--:|--:|--:|")
    exact_errors(planted(2, x=1), "max-row")
    for name, model, estimator, digits, peer in cases:
        ours, seconds = timed(exact_errors, model, estimator, digits=digits)
        with mp.workdps(digits + 2):
            theirs, their_seconds = timed(peer, model)
        difference = abs(Decimal(theirs) - Decimal(ours)) / Decimal(ours)
        library = "SciPy dblquad" if peer is database_rows else "mpmath quad"
        print(
            f"| {name} | {estimator} | {digits} | {seconds:.3f} | {library} | {their_seconds:.3f} "
            f"| {their_seconds / seconds:.1f} | {difference:.0e} |"
        )


if __name__ == "__main__":
    main()
