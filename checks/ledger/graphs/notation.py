"""The symbols and standing hypotheses of Chapter 6."""

from sympy import symbols

from ....theory.graphs.edge_law import EdgeLaw

n, h, k, p, z, eta, epsilon = symbols("n h k p z eta epsilon", real=True)
LAW = EdgeLaw(*symbols("p11 p10 p01", real=True))

POSITIVE_CORRELATION = r"\(p_{11} > p_{1*} p_{*1}\), as Section 6.1.2 assumes"
