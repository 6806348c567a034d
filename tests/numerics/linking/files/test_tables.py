import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.numerics.linking.files.tables import TableFile, read_matrix, read_tables
from alignlimits.theory.core.exceptions import InputError

IDS = ["007", "1e5", "NA", "12345678901234567890"]
VALUES = [[1.5, -2], [0.25, 30000], [1.234, 0], [7, 1e-3]]
CLEAN = "id,x,y\n007,1.5,-2\n1e5,0.25,30000\nNA,1.234,0\n12345678901234567890,7,1e-3\n"


@pytest.fixture
def file(tmp_path):
    def write(text, name="t.csv"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


def assert_clean(path):
    table = TableFile(path, header=True).read(id="id")
    assert (list(table.index), list(table), table.to_numpy().tolist()) == (IDS, ["x", "y"], VALUES)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",\n"),
        "Export of March,,\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("-2", "−2"),
        CLEAN.replace("id", "ID"),
    ],
)
def test_spellings_of_one_table(file, text):
    assert_clean(file(text))


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
def test_binary_formats(tmp_path, suffix):
    frame, path = (
        pd.DataFrame(VALUES, pd.Index(IDS, name="id"), ["x", "y"]),
        tmp_path / f"t.{suffix}",
    )
    frame.to_excel(path) if suffix == "xlsx" else frame.to_parquet(path)
    assert_clean(path)


def test_npy_ids_are_row_numbers(tmp_path):
    np.save(tmp_path / "t.npy", VALUES)
    table = TableFile(tmp_path / "t.npy").read()
    assert (list(table.index), table.to_numpy().tolist()) == (["0", "1", "2", "3"], VALUES)


def test_pickled_npy_is_not_loaded(tmp_path):
    np.save(tmp_path / "t.npy", np.array([[{}]]))
    with pytest.raises(InputError, match="not a readable"):
        TableFile(tmp_path / "t.npy")


def test_workbook_with_a_cover_and_padded_ids(tmp_path, capsys):
    book = openpyxl.Workbook()
    book.active.append(["Cover"])
    sheet = book.create_sheet("Data")
    for row in ["id", "x"], [7, 1.5], [12, 2]:
        sheet.append(row)
    sheet["A2"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    assert TableFile(tmp_path / "t.xlsx").read(id="id")["x"].to_dict() == {"007": 1.5, "12": 2}
    assert "only 'Data' is read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.25", ""), "t.csv, row 3, column 'x': the value is missing"),
        (CLEAN.replace(",0\n", "\n"), "row 4, column 'y': the value is missing"),
        ("Title\n\n" + CLEAN.replace("0.25", "tall"), "row 5, column 'x': 'tall' is not"),
        (CLEAN.replace("0.25", "inf"), "row 3, column 'x': 'inf' is not a finite"),
        (CLEAN.replace("NA", "007"), "row 4, column 'id': the id '007' is already in row 2"),
        (CLEAN.replace("NA", ""), "row 4, column 'id': the id is missing"),
        (CLEAN.replace("0.25", "0,25"), "row 3: this row has 4 cells"),
        (CLEAN.replace("30000", '"30,000"'), "row 3, column 'y': '30,000' is not a number"),
        (CLEAN.replace("0.25", '"0.25'), "row 3: a quotation mark"),
        (CLEAN + "Total,10,29998\n", "row 6: this is a row of totals"),
        ("id;x\na;1,234\nb;7\n", "row 2, column 'x': ',' in 1,234 may mark decimals or thousands"),
        ("id,,y\na,1,2\n", "row 2, column 2: this column has no name"),
        ("key,x\na,1\n", "no column 'id'"),
        ("id,x\n", "no records"),
        ("", "empty"),
        ("id,x\nJosé,1\n".encode("latin-1"), "not UTF-8"),
    ],
)
def test_faults_are_placed(file, text, message):
    with pytest.raises(InputError, match=message):
        TableFile(file(text), header=True).read(id="id")


@pytest.mark.parametrize(
    ("first", "records"), [("x,y", 1), ("0,1", 1), ("1.5,2.5", 2), ("9,3", 2), ("x,2020", 1)]
)
def test_header_is_told_from_a_record(file, first, records):
    assert len(TableFile(file(f"{first}\n4,5\n")).read()) == records


@pytest.mark.parametrize(
    ("first", "message"),
    [("2019,2020", "--no-header"), ("1.5,oops", "--no-header"), ("NA,1.5", "row 1.*missing")],
)
def test_doubtful_first_row_is_never_dropped(file, first, message):
    with pytest.raises(InputError, match=message):
        TableFile(file(f"{first}\n4,5\n")).read()


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("header", [True, False])
def test_covariance_with_or_without_names(file, index, header):
    frame = pd.DataFrame([[4, 0.5], [0.5, 9]], ["x", "y"], ["x", "y"])
    matrix = read_matrix(file(frame.to_csv(index=index, header=header)))
    assert matrix.to_numpy().tolist() == [[4, 0.5], [0.5, 9]]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2), min_size=1),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ",")]),
)
def test_numbers_survive_exactly(tmp_path_factory, rows, marks):
    path = tmp_path_factory.mktemp("table") / "t.csv"
    pd.DataFrame(rows, columns=["x", "y"]).to_csv(path, sep=marks[0], decimal=marks[1], index=False)
    assert TableFile(path).read(decimal=marks[1]).to_numpy().tolist() == list(map(list, rows))


def test_the_index_that_pandas_saves_is_not_data(tmp_path, capsys):
    path = tmp_path / "t.parquet"
    pd.DataFrame({"id": ["a", "b", "c"], "x": [1.5, 2, 3]}, index=[7, 2, 5]).to_parquet(path)
    options = {"only": ((), ("x", "index")), "ignore": (), "header": None, "decimal": None}
    by_default, asked = read_tables((path, path), ids=("id", "id"), **options)
    assert (list(by_default), list(asked)) == (["x"], ["x", "index"])
    assert "'index' looks like more ids" in capsys.readouterr().err
