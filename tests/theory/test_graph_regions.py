from sympy import Polygon, Rational

from alignlimits.theory.graphs.regions import graph_regions


def test_the_corners_of_the_random_noise_region():
    fifth = Rational(-1, 5)
    corners = graph_regions()["C"].corners(left=-3)
    assert Polygon(*corners) == Polygon((-3, fifth), (-1, fifth), (0, 0), (-3, 0))


def test_a_point_is_in_the_regions_that_figure_6_4_shows():
    inside = [region.letter for region in graph_regions().values() if region.contains(-1.5, -0.1)]
    assert inside == ["C", "D"]
