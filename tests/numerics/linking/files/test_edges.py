import pytest

from alignlimits.numerics.linking.files.edges import read_edges
from alignlimits.theory.core.exceptions import InputError

EDGES = [("007", "7"), ("7", "C#"), ("C#", "007")]


@pytest.fixture
def read(tmp_path):
    def from_text(text, **options):
        (tmp_path / "g.txt").write_text(text)
        return read_edges(tmp_path / "g.txt", **options)

    return from_text


@pytest.mark.parametrize("top", ["", "source,target\n", "# A comment, of sorts\n", "My graph\n"])
@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_separators_and_headers(read, top, separator):
    assert read((top + "007,7\n7,C#\n\nC#,007\n").replace(",", separator)) == EDGES


@pytest.mark.parametrize(
    "text",
    [
        "007 7\n  7   C#\nC#\t007\n",
        "007 7 0.5\n7 C# 2\nC# 007 1e3\n",
        "007 7 {'weight': 2}\n7 C# {}\nC# 007 {}\n",
        "u,v,w\n007,7,1\n7,C#,1\nC#,007,1\n",
        "id,source,target\n1,007,7\n2,7,C#\n3,C#,007\n",
        ",source,target\n0,007,7\n1,7,C#\n2,C#,007\n",
    ],
)
def test_spaces_and_other_columns(read, text):
    assert read(text) == EDGES


def test_doubtful_header_must_be_stated(read):
    text = "ann,bob\ncy,dee\ndee,eve\n"
    with pytest.raises(InputError, match=r"row 1: .* could be a header or an edge"):
        read(text)
    assert [len(read(text, header=header)) for header in (True, False)] == [2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n2,\n3,1\n", "row 2, column 2: the id is missing"),
        ("ann bob\nbob mary jo\n", "row 2, column 3: 'jo' is not a weight"),
        ("source,target\n", "no edges"),
    ],
)
def test_faults_are_placed(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
