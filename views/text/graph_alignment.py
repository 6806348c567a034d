"""The summary of a matching of two graphs."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...numerics.linking.graphs.result import GraphAlignment


def graph_notes(found: "GraphAlignment") -> list[str]:
    """A sentence on each thing in the graphs that was used or left out, beyond their edges."""
    notes, directed = [], all(graph.directed for graph in found.inputs)
    for name, graph in zip("AB", found.inputs, strict=True):
        if graph.loops:
            notes.append(f"{name}: loops are left out ({graph.loops:,}).")
        if graph.repeats:
            notes.append(f"{name}: repeated edges are merged ({graph.repeats:,}).")
        if graph.directed and not directed:
            notes.append(f"{name}: directions play no part, since the other graph shows none.")
    used = ["weights"] * any(graph.weighted for graph in found.inputs) + ["directions"] * directed
    if used:
        counted = found.method == "refine" and found.overlap.agreement is not None
        role = "are used as evidence" if counted else "play no part in this matching"
        notes.append(f"The {' and '.join(used)} of edges {role}.")
    return notes


def graph_summary(found: "GraphAlignment") -> str:
    """The counts, how many matches to expect right, and how the matching compares with chance."""
    overlap, matched = found.overlap, found.counts["matched"]
    counts = ", ".join(f"{count:,} {status}" for status, count in found.counts.items() if count)
    lines = [*graph_notes(found), f"Vertices of A: {counts or 'all anchors'}."]
    if matched:
        lines.append(
            f"Of the {matched:,} matched, expect about {found.expected_right:,.0f} to be right."
        )
    if found.held_out.tried:
        right, tried = found.held_out
        lines.append(f"Anchors found again when they were held out: {right:,} of {tried:,}.")
    lines += [
        f"Edge overlap: {overlap.share(overlap.reached):.1%} "
        f"({overlap.reached:,} of {overlap.possible:,}).",
        f"By chance: {overlap.share(overlap.random):.1%} for a random matching, and at least "
        f"{overlap.share(overlap.decoy):.1%} for a search that is kept from this one.",
    ]
    if overlap.agreement is not None:
        lines.append(
            f"Correlation of the weighted or directed edges: {overlap.agreement:.2f}, "
            f"and {overlap.decoy_agreement:.2f} for that search."
        )
    if overlap.convincing and found.rows and not matched:
        lines.append("The matching as a whole beats chance, but no single match is sure.")
    elif overlap.convincing:
        lines.append("The matching stands clear of chance.")
    elif matched:
        lines.append("A quite different matching fits nearly as well: rely only on matched rows.")
    else:
        lines.append("The matching is NOT clearly better than chance: do not rely on it.")
    return "\n".join(lines)
