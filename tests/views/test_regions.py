import csv

import numpy as np
import pytest
import sympy
from matplotlib.figure import Figure
from scipy.stats import norm

from alignlimits.numerics import planted, sweep
from alignlimits.theory import InputError, find_formula
from alignlimits.views import plot, plot_region, save_data

beta, x = sympy.symbols("beta x")


def axes():
    return Figure().add_subplot()


def regions_at(ax, *point):
    return [patch.get_label() for patch in ax.patches if patch.get_path().contains_point(point)]


@pytest.mark.parametrize(
    ("achievable", "converse"),
    [
        ("2 + 2 beta", "1 + β"),
        (2 + 2 * beta, 1 + beta),
        (lambda beta: 2 + 2 * beta, lambda x: x - 1),
        (x / 2 - 1, "x - 1"),
    ],
)
def test_every_form_of_a_boundary_gives_the_same_regions(achievable, converse):
    ax = plot_region(achievable, converse, signals=(0, 6), ax=axes())
    found = [regions_at(ax, signal, 0.5) for signal in (1.45, 1.55, 2.95, 3.05)]
    assert found == [["impossible"], ["open"], ["open"], ["achievable"]]


def test_a_formula_says_nothing_outside_its_domain():
    ax = plot_region("sqrt(1 - beta) + 3", find_formula("balanced-beta"), signals=(0, 6), ax=axes())
    assert regions_at(ax, 5, -0.3) == ["open"] and regions_at(ax, 1.9, 0.3) == ["impossible"]


def test_a_boundary_may_have_poles():
    ax = plot_region(
        "2 + 2 beta^2/beta + log(beta)/100",
        "1 + 2 sqrt(beta (1 - beta))",
        signals=(0, 6),
        ax=axes(),
    )
    assert regions_at(ax, 1.9, 0.1) == ["impossible"] and regions_at(ax, 3.1, 0.5) == ["achievable"]


def test_boundaries_that_contradict_each_other_are_shown():
    ax = plot_region(2, converse=3, signals=(0, 5), ax=axes())
    assert "both achievable and impossible" in regions_at(ax, 2.5, 0.5)


def test_trials_of_any_model_become_slopes_and_the_data_can_be_saved(tmp_path):
    sizes = 300, 3000
    models = [planted(n, true=norm(np.sqrt(4 * np.log(n))), false=norm()) for n in sizes]
    runs = sweep(models, "max-row", trials=20, seed=1, workers=1)
    ax = plot_region(
        "(1 + sqrt(beta))^2", signals=(0, 5), simulated=runs, signal=lambda _: 2, ax=axes()
    )
    save_data(ax, tmp_path / "data.csv")
    rows = list(csv.DictReader((tmp_path / "data.csv").open(encoding="utf-8")))
    [point] = [row for row in rows if row["kind"] == "point"]
    assert float(point["low"]) < float(point["y"]) < float(point["high"])
    assert float(point["y"]) == pytest.approx(1 - (2**0.5 - 1) ** 2, abs=0.12)
    assert {"x": "4", "y": "0"}.items() <= next(r for r in rows if r["y"] == "0").items()


@pytest.mark.parametrize(
    ("boundary", "options", "cause"),
    [
        ("x + beta", {}, "one variable"),
        ("__import__('os')", {}, None),
        (x > 1, {}, "is an expression"),
        (2, {"signals": (3, 1)}, "finite and rising"),
        (beta, {"against": ("alpha", 0, 1)}, "not in alpha"),
        (2, {"points": {"mine": [1, 2, 3]}}, "must be rows"),
        (2, {"names": {"opn": "unknown"}}, "Nearest: open"),
    ],
)
def test_bad_input(boundary, options, cause):
    with pytest.raises(InputError, match=cause):
        plot_region(boundary, ax=axes(), **{"signals": (0, 5)} | options)


@pytest.mark.parametrize("number", ["3.2", "3.3", "3.4", "3.5", "5.1", "5.2", "5.5", "5.6"])
def test_each_place_in_a_figure_lies_in_one_region_of_its_legend(number):
    ax, rng = plot(number, axes()), np.random.default_rng(1)
    legend = {text.get_text() for text in ax.get_legend().get_texts()}
    for point in rng.uniform(*zip(ax.get_xlim(), ax.get_ylim(), strict=True), size=(150, 2)):
        [label] = regions_at(ax, *point)
        assert label in legend


def test_figure_3_2_shades_almost_exact_alignment():
    ax = plot("3.2", axes())
    assert regions_at(ax, 1.5, 0.5) == ["almost exact, but never exact"]
    assert regions_at(ax, 1.4, 1.5) == ["not even almost exact"]
