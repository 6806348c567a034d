import numpy as np
import pytest
from matplotlib.figure import Figure

from alignlimits.numerics import planted, sweep
from alignlimits.theory import InputError
from alignlimits.views import FIGURES, plot


def axes():
    return Figure(layout="constrained").add_subplot()


def curve(ax, label):
    [line] = [line for line in ax.lines if line.get_label() == label]
    return line.get_data()


def points(ax):
    dotted = (line for line in ax.lines if line.get_linestyle() == "None")
    return [line.get_xydata() for line in dotted if len(line.get_xdata())]


@pytest.mark.parametrize("number", FIGURES)
def test_a_figure_is_labelled_and_its_legend_covers_nothing(number):
    ax = axes()
    assert plot(number, ax) is ax
    ax.figure.draw_without_rendering()
    assert ax.get_xlabel() and ax.get_ylabel()
    assert not ax.get_legend().get_window_extent().overlaps(ax.get_window_extent())


@pytest.mark.parametrize(
    ("label", "exact_alignment"),
    [("maximum likelihood", 2), ("maximum row", 4), ("threshold testing", 3 + 8**0.5)],
)
def test_boundaries_cross_one_error_at_the_known_constants(label, exact_alignment):
    x, y = curve(plot("3.3", axes()), label)
    assert x[y == 0] == pytest.approx(exact_alignment)


def test_a_parameter_moves_the_curve():
    x, y = curve(plot("3.3", axes(), alpha=4), "maximum likelihood")
    assert x[y == 0] == pytest.approx(9)


def test_exact_points_lie_on_the_boundaries():
    ax = plot("3.3", axes(), exact="1e100")
    labels = "maximum likelihood", "maximum row", "threshold testing"
    for label, found in zip(labels, points(ax), strict=True):
        np.testing.assert_allclose(
            found[:, 1], np.interp(found[:, 0], *curve(ax, label)), atol=0.01
        )


def test_simulated_points_are_slopes_between_sizes():
    trials = sweep([planted(n, x=2) for n in (1000, 30_000)], ["max-row"], trials=20, seed=1)
    [[(x, slope)]] = points(plot("3.3", axes(), simulated=trials))
    assert (x, slope) == pytest.approx((2, 1 - (2**0.5 - 1) ** 2), abs=0.08)
    with pytest.raises(InputError, match="maximum likelihood"):
        plot("3.4", axes(), simulated=trials)


def legend(ax):
    return "\n".join(text.get_text() for text in ax.get_legend().get_texts())


def test_slopes_and_ratios_never_share_a_plot():
    models = [planted(300, x=2), planted(3000, x=2), planted(300, x=2.5)]
    trials = sweep(models, "max-row", trials=5, seed=1, workers=1)
    mixed = plot("3.3", axes(), simulated=trials)
    assert "ratio" not in legend(mixed) and "for a slope: 1" in legend(mixed)
    assert len(points(mixed)) == 1
    assert "slope" not in legend(plot("3.5", axes(), simulated=trials[2:], predicted=300))


def test_predicted_points_lie_on_the_boundary():
    ax = plot("3.3", axes(), predicted="1e100")
    [found] = points(ax)
    boundary = np.interp(found[:, 0], *curve(ax, "maximum likelihood"))
    np.testing.assert_allclose(found[:, 1], boundary, atol=0.02)
    with pytest.raises(InputError, match="Only maximum likelihood"):
        plot("5.1", axes(), predicted=1000)


def test_the_dividing_line_of_3_4_passes_where_the_parabolas_end():
    x, y = curve(plot("3.4", axes()), "curved above, linear below")
    assert np.interp([2, 3, 4], x, y) == pytest.approx([0.5, 0.25, 0])


def test_5_2_shows_the_crossing_that_its_caption_names():
    ax = plot("5.2", axes())
    x, y = curve(ax, "$z$ = 20")
    gaps = y - np.interp(x, *curve(ax, r"$z \to \infty$ (Chapter 4)"))
    assert np.nanmax(gaps) > 0.03 and np.nanmin(gaps) < -0.03


@pytest.mark.parametrize(("number", "note"), [("3.5", "= 1.5"), ("5.7", "$z$ = 1000")])
def test_a_figure_shows_its_parameter(number, note):
    assert any(text.get_text().endswith(note) for text in plot(number, axes()).texts)


def test_the_command_writes_a_small_picture_and_its_data(alignlimits, tmp_path):
    picture, data = tmp_path / "figure.svg", tmp_path / "data.csv"
    assert alignlimits("plot", "3.3", "-o", picture, "--csv", data).exit_code == 0
    assert picture.stat().st_size < 80_000
    assert "curve,maximum row,4,0,," in data.read_text(encoding="utf-8").splitlines()
