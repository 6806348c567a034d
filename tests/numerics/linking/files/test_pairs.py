import pytest

from alignlimits.numerics.linking.files.pairs import read_pairs
from alignlimits.theory.core.exceptions import InputError


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        (tmp_path / "k.csv").write_text(text)
        return read_pairs(tmp_path / "k.csv", ["007", "=A1", "NA"], ["p", "q", "1e5"])

    return from_text


@pytest.mark.parametrize("formula", ["=A1", "'=A1"])
def test_ids_are_text(read, formula):
    assert read(f"id;id\n007;1e5\n\n{formula};p\nNA;q\n") == [
        ("007", "1e5"),
        ("=A1", "p"),
        ("NA", "q"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\nNA,p\n7,q\n", "k.csv, row 3, column 'a': A has no id '7'. It has '007'"),
        ("a,b\nNA,r\n", "row 2, column 'b': B has no id 'r'"),
        ("a,b\np,NA\n", "A's id comes first"),
        ("a,b\nNA,p\n007,p\n", "row 3, column 'b': the id 'p' is already paired, in row 2"),
        ("a,b\nNA,\n", "row 2, column 'b': the id is missing"),
        ("NA,p\n007,q\n", "row 1: the header seems to be missing"),
        ("a,b\n", "no pairs"),
    ],
)
def test_faults_are_placed(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("text", ['"","a","b"\n"1","NA","p"\n', '"a" "b"\n"1" "NA" "p"\n'])
def test_row_names_of_r_are_passed_over(read, text):
    assert read(text) == [("NA", "p")]


def test_all_faults_come_in_one_message(read):
    with pytest.raises(InputError, match=r"(?s)no id 'x'.*no id 'y'.*no id 'z'"):
        read("a,b\nx,p\ny,z\n")
