"""Which tactics there are, and the order in which they are tried."""

from .reasoning import Reasoner
from .search import Tactics
from .tactics import (
    algebra,
    angles,
    calculus,
    cells,
    constraints,
    extremes,
    integers,
    line,
    periods,
    polynomials,
    separation,
    structure,
    substitutions,
    tangents,
)
from .tactics.analysis import tactics as analysis

ON_BOXES = Tactics(
    closing=(
        line.on_a_line,
        polynomials.as_polynomial,
        angles.between_zeros,
        polynomials.by_orderings,
    ),
    rewriting=(
        separation.by_separating,
        algebra.completing_a_square,
        tangents.by_bounding_logarithms,
        tangents.by_bounding_roots,
        substitutions.without_plain_roots,
        substitutions.fewer_variables,
        substitutions.in_squares,
        substitutions.rationalised,
        algebra.by_logarithms,
    ),
    reducing=(
        algebra.without_root,
        angles.at_extremes,
        angles.two_waves,
        angles.by_its_sine,
        calculus.monotone,
        algebra.by_exponentials,
        algebra.as_quadratic,
        substitutions.simpler_kernels,
        calculus.by_pieces,
        polynomials.as_relaxation,
        polynomials.by_bisection,
    ),
    constrained=(
        constraints.in_the_interior,
        constraints.with_a_margin,
        constraints.homogenised,
        tangents.by_bounding_logarithms,
        constraints.by_elimination,
        constraints.by_one_multiple,
        polynomials.by_bisection,
    ),
)

ON_SEQUENTS = (
    structure.directly,
    analysis.evaluating,
    structure.with_fewer_hypotheses,
    periods.by_period,
    extremes.by_extremes,
    cells.by_constraints,
    cells.by_cells,
    structure.by_congruence,
    analysis.by_closed_forms,
    structure.by_abstraction,
    structure.by_options,
    integers.by_whole_steps,
    integers.by_roundings,
    structure.by_contradiction,
    analysis.estimating,
)


def reasoner(effort: int = 0) -> Reasoner:
    return Reasoner(ON_SEQUENTS, ON_BOXES, effort)
