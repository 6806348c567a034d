import gzip

import networkx as nx
import numpy as np
import pytest
from scipy.io import mmwrite

from alignlimits.numerics.linking.files.graphs import read_graph
from alignlimits.theory import InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

EDGES = {("007", "7"): 1, ("7", "C#"): 1, ("C#", "007"): 1}
GRAPH = nx.gnp_random_graph(12, 0.4, seed=1, directed=True)
nx.set_edge_attributes(GRAPH, {(u, v): 0.5 + u * v for u, v in GRAPH.edges}, "weight")
WEIGHTS = {(str(u), str(v)): weight for u, v, weight in GRAPH.edges(data="weight")}
TABLE, MATRIX = nx.to_pandas_edgelist(GRAPH), nx.to_pandas_adjacency(GRAPH)
LONG_FORM = MATRIX.stack().rename_axis(["from", "to"]).rename("weight")
WRITERS = {
    "pandas.csv": TABLE.to_csv,
    "reordered.csv": TABLE.iloc[:, ::-1].to_csv,
    "decimal-ids.csv": TABLE.astype({"target": float}).to_csv,
    "decimal-commas.csv": lambda path: TABLE.to_csv(path, sep=";", decimal=","),
    "bare.tsv": lambda path: TABLE.to_csv(path, sep="\t", header=False, index=False),
    "utf-16.txt": lambda path: TABLE.to_csv(path, sep="\t", encoding="utf-16"),
    "edges.parquet": TABLE.to_parquet,
    "long-form.csv": LONG_FORM.to_csv,
    "networkx.txt": lambda path: nx.write_edgelist(GRAPH, path),
    "named-matrix.csv": MATRIX.iloc[:, ::-1].to_csv,
    "headed-matrix.csv": lambda path: MATRIX.to_csv(path, index=False),
    "matrix.txt": lambda path: np.savetxt(path, MATRIX),
    "matrix.npy": lambda path: np.save(path, MATRIX),
    "graph.graphml": lambda path: nx.write_graphml(GRAPH, path),
    "graph.graphml.gz": lambda path: path.write_bytes(
        gzip.compress("\n".join(nx.generate_graphml(GRAPH)).encode())
    ),
}


def edges_of(graph):
    entries = graph.weights.todok().items()
    return {(graph.ids[u], graph.ids[v]): weight for (u, v), weight in entries}


@pytest.fixture
def read(tmp_path):
    def from_text(text, name="g.txt", **options):
        (tmp_path / name).write_text(text)
        return edges_of(read_graph(tmp_path / name, **options))

    return from_text


@pytest.mark.parametrize("name", WRITERS)
def test_every_form_is_the_same_graph(tmp_path, name):
    WRITERS[name](tmp_path / name)
    graph = read_graph(tmp_path / name)
    assert edges_of(graph) == WEIGHTS
    assert graph.directed


def test_matrix_market_counts_from_one(tmp_path):
    mmwrite(tmp_path / "g.mtx", nx.to_scipy_sparse_array(nx.DiGraph([(0, 1), (1, 2)])))
    assert edges_of(read_graph(tmp_path / "g.mtx")) == {("1", "2"): 1, ("2", "3"): 1}


def test_sif_lists_many_edges_a_row(read):
    assert read("1 pp 2 3\n2 pd 3\n4\n", "g.sif") == {("1", "2"): 1, ("1", "3"): 1, ("2", "3"): 1}


@pytest.mark.parametrize("top", ["", "source,target\n", "# A comment, of sorts\n", "My graph\n"])
@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_separators_and_headers(read, top, separator):
    assert read((top + "007,7\n7,C#\n\nC#,007\n").replace(",", separator)) == EDGES


@pytest.mark.parametrize(
    "text",
    [
        "007 7\n  7   C#\nC#\t007\n",
        "007 7 {}\n7 C# {}\nC# 007 {}\n",
        "007,7,friend\n7,C#,foe\nC#,007,friend\n",
        "u,v,w\n007,7,1\n7,C#,1\nC#,007,1\n",
        "message,sender,recipient\n1,007,7\n2,7,C#\n3,C#,007\n",
    ],
)
def test_spaces_and_other_columns(read, text):
    assert read(text) == EDGES


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        ("ann,bob\nx,y\ny,z\nz,x\n", "header", True),
        ("0,x,y\n1,y,z\n2,z,x\n", "columns", [2, 3]),
        ("x pp y\ny pp z\nz pp x\n", "columns", [1, 3]),
        ("row,who,whom\n0,x,y\n1,y,z\n2,z,x\n", "columns", ["who", "whom"]),
        ("from,to,met\nx,y,1\ny,z,1\nz,x,1\nx,z,0\n", "columns", ["from", "to", "met"]),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(read, text, option, value):
    with pytest.raises(InputError, match=f"with --{option}"):
        read(text)
    assert read(text, **{option: value}) == {("x", "y"): 1, ("y", "z"): 1, ("z", "x"): 1}


def test_a_small_square_needs_its_layout(read):
    with pytest.raises(InputError, match="with --layout"):
        read("0 1 0\n0 0 1\n0 0 0\n")
    assert read("0 1 0\n0 0 1\n0 0 0\n", layout="matrix") == {("0", "1"): 1, ("1", "2"): 1}


def test_all_faults_come_in_one_message(read):
    with pytest.raises(InputError) as caught:
        read("from,to,weight\n1,,2\n2,3,heavy\n3,1,1,1\nNA,1,1\n")
    for fault in "2, column 2: the id is", "3, column 3: 'heavy'", "4, column 4", "5: the id is":
        assert f"row {fault}" in str(caught.value)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("g.txt", "source,target\n", "no edges"),
        ("g.txt", "1 2 3 4\n2 3\n3 4\n4 5\n5 6\n6 1\n", "Give each edge a row"),
        ("g.csv", ",a,b,c,d\n" + "a,0,1,0,1\n" * 4, "the same names"),
        ("g.csv", "from;to;weight\na;b;1,5\nb;c;2.000\n", "decimals or for thousands"),
        ("g.graphml", "<graphml><graph>", "not a readable .graphml file"),
        ("g.gml", "graph [ ]", "this format is not read"),
    ],
)
def test_faults_are_named(read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(text, name)
