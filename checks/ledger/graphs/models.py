"""The models of correlated graphs (Section 6.1.4)."""

from collections.abc import Mapping

from sympy import Expr, sqrt, symbols

from ....theory.graphs.edge_law import (
    EdgeLaw,
    correlated_edges,
    edge_correlation,
    perturbation,
    subsampling,
)
from ...claims.declaration import claim
from ...claims.evidence import Evidence
from ...claims.methods import all_of, identity
from ...definitions.graph_enumeration import State, from_parent, mean, states
from .notation import LIGHT_NOISE, NOISE

p, r, s_a, s_b, delta, rho = symbols("p r s_a s_b delta rho", real=True)
LAW = EdgeLaw(*symbols("p11 p10 p01", real=True))


def _same_law(law: EdgeLaw, derived: Mapping[State, Expr]) -> Evidence:
    return all_of(
        *(
            identity(derived[i, j], cell, because=rf"\(p_{{{i}{j}}}\), summed over the parent:")
            for (i, j), cell in states(law).items()
        )
    )


@claim(
    "section-6.1.4/subsampling",
    r"Keeping each edge of \(ER(n; r)\) with probability \(s_a\) in one graph and \(s_b\) in the "
    r"other gives \(p_{11} = r s_a s_b\), \(p_{10} = r s_a (1 - s_b)\) and "
    r"\(p_{01} = r (1 - s_a) s_b\), so that \(p_{11} / (p_{1*} p_{*1}) = 1/r\).",
    title="The subsampling model",
)
def subsampling_model() -> Evidence:
    law = subsampling(r, s_a, s_b)
    return all_of(
        _same_law(law, from_parent(r, (0, s_a), (0, s_b))),
        identity(law.p00, 1 - r * (s_a + s_b - s_a * s_b)),
        identity(r * law.p11, law.density_a * law.density_b),
    )


@claim(
    "section-6.1.4/perturbation",
    r"Flipping each pair of \(ER(n; r)\) with probability \(\delta\) in each graph gives "
    r"\(p_{11} = r (1 - 2\delta) + \delta^2\) and \(p_{10} = p_{01} = \delta - \delta^2\).",
    title="The perturbation model",
)
def perturbation_model() -> Evidence:
    law, flipped = perturbation(r, delta), (delta, 1 - delta)
    return all_of(
        _same_law(law, from_parent(r, flipped, flipped)),
        identity(law.p00, (1 - r) * (1 - 2 * delta) + delta**2),
    )


@claim(
    "section-6.1.4/correlation",
    r"A pair's two edge indicators have the covariance \(p_{11} - p_{1*} p_{*1}\). Density \(p\) "
    r"and correlation \(\rho\) mean \(p_{10} = p_{01} = p (1 - p)(1 - \rho)\) and "
    r"\(p_{11} = p - p_{10}\).",
    title="Edge correlation",
)
def correlation_of_edges() -> Evidence:
    law, equal = LAW, correlated_edges(p, rho)

    def covariance(i: int, j: int) -> Expr:
        means = mean(law, 1, lambda pair: pair[i]) * mean(law, 1, lambda pair: pair[j])
        return mean(law, 1, lambda pair: pair[i] * pair[j]) - means

    variances = [q * (1 - q) for q in (law.density_a, law.density_b)]
    return all_of(
        identity(covariance(0, 1), law.covariance),
        *(identity(covariance(i, i), variances[i]) for i in (0, 1)),
        identity(
            edge_correlation(*law),
            covariance(0, 1) / sqrt(variances[0] * variances[1]),
            edge_correlation.domain,
        ),
        identity(LAW.loss * LAW.density_a, states(law)[1, 0], edge_correlation.domain),
        identity(LAW.gain * (1 - LAW.density_a), states(law)[0, 1], edge_correlation.domain),
        identity(equal.density_a, p),
        identity(equal.density_b, p),
        identity(equal.covariance, rho * p * (1 - p)),
    )


noise = claim(
    "section-6.1.4/noise",
    r"Positively correlated graphs have \(\varepsilon < 1\) in Lemma 41.",
    states=LIGHT_NOISE,
    given=NOISE,
)
