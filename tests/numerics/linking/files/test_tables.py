import gzip

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignlimits.numerics.linking.files.faults import FileNote
from alignlimits.numerics.linking.files.tables import read_matrix, read_table
from alignlimits.theory.core.exceptions import InputError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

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
    table = read_table(path, id="id")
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
        CLEAN.replace("30000", '"30,000"'),
        CLEAN.replace("0.25", "25%").replace("-2", "($2.00)"),
        CLEAN.replace(",", ";").replace(".", ",").replace("30000", "30.000"),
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
    table = read_table(tmp_path / "t.npy")
    assert (list(table.index), table.to_numpy().tolist()) == (["0", "1", "2", "3"], VALUES)


def test_pickled_npy_is_not_loaded(tmp_path):
    np.save(tmp_path / "t.npy", np.array([[{}]]))
    with pytest.raises(InputError, match="not a readable"):
        read_table(tmp_path / "t.npy")


def test_workbook_with_a_cover_and_padded_ids(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Cover"])
    sheet = book.create_sheet("Data")
    for row in ["id", "x"], [7, 1.5], [12, 2]:
        sheet.append(row)
    sheet["A2"].number_format = "000"
    book.save(tmp_path / "t.xlsx")
    with pytest.warns(FileNote, match="only 'Data' is read"):
        assert read_table(tmp_path / "t.xlsx", id="id")["x"].to_dict() == {"007": 1.5, "12": 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n" + CLEAN.replace("0.25", "tall"), "row 5, column 'x': 'tall' is not"),
        (CLEAN.replace("0.25", "inf"), "row 3, column 'x': 'inf' is not a finite"),
        (CLEAN.replace("NA", "007"), "row 4, column 'id': the id '007' is already in row 2"),
        (CLEAN.replace("NA", ""), "row 4, column 'id': the id is missing"),
        (CLEAN.replace("0.25", "0,25"), "row 3: this row has 4 cells"),
        (CLEAN.replace("0.25", '"0.25'), "row 3: a quotation mark"),
        (CLEAN + "Total,10,29998\n", "row 6: this is a row of totals"),
        ("id;x\na;1,234\nb;7\n", "row 2, column 'x': '1,234' may mark decimals or thousands"),
        ("key,x\na,1\n", "no column 'id'"),
        ("id,x\n", "no records"),
        ("", "empty"),
        ("id,x\n1.23457E+19,1\n", "rounded number"),
        ("id x y\na 1\nb 1 2\n", "row 2: this row has 2 cells"),
        ("id,x\na,1,5\nb,2,5\n", "row 2: this row has 3 cells"),
        ("id,born\na,01/02/2003\n", "row 2, column 'born'.*--day-first"),
        (bytes(range(256)), "not text"),
    ],
)
def test_faults_are_placed(file, text, message):
    with pytest.raises(InputError, match=message):
        read_table(file(text), id="id")


@pytest.mark.parametrize(
    ("first", "records"), [("x,y", 1), ("0,1", 1), ("1.5,2.5", 2), ("9,3", 2), ("x,2020", 1)]
)
def test_header_is_told_from_a_record(file, first, records):
    assert len(read_table(file(f"{first}\n4,5\n"))) == records


@pytest.mark.parametrize(
    ("first", "message"),
    [("2019,2020", "--no-header"), ("1.5,oops", "--no-header"), ("F,4", "--no-header")],
)
def test_doubtful_first_row_is_never_dropped(file, first, message):
    with pytest.raises(InputError, match=message):
        read_table(file(f"{first}\n4,5\nF,6\n"))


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
    assert read_table(path, decimal=marks[1]).to_numpy().tolist() == list(map(list, rows))


def test_the_index_that_pandas_saves_is_not_data(tmp_path):
    path = tmp_path / "t.parquet"
    pd.DataFrame({"id": ["a", "b", "c"], "x": [1.5, 2, 3]}, index=[7, 2, 5]).to_parquet(path)
    with pytest.warns(FileNote, match="'index' looks like more ids"):
        assert list(read_table(path, id="id")) == ["x"]
    assert list(read_table(path, id="id", columns=["x", "index"])) == ["x", "index"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["Größe", "José", "Ærø", "µg", "€", "l’été", "Škoda"])
def test_encodings_and_gzip(file, encoding, word):
    data = f"id,x\n{word},1\nb,2\n".encode(encoding)
    for path in file(data), file(gzip.compress(data), "t.csv.gz"):
        assert read_table(path, id="id")["x"].to_dict() == {word: 1, "b": 2}


@pytest.mark.parametrize(
    "text", ['"x" "y"\n"p" 1.5 NA\n"q" 2 3\n', '"","x","y"\n"p",1.5,NA\n"q",2,3\n']
)
def test_row_names_of_r_are_the_ids(file, text):
    expected = pd.DataFrame({"x": [1.5, 2], "y": [np.nan, 3]}, ["p", "q"])
    pd.testing.assert_frame_equal(read_table(file(text)), expected)


@pytest.mark.parametrize(
    "dates",
    [
        ("2003-02-01", "1999-12-31"),
        ("01.02.2003", "31.12.1999"),
        ("2/1/03", "12/31/99"),
        ("1-Feb-2003", "December 31, 1999"),
        ("2003-02-01T00:00:00Z", "12/31/1999 12:00 AM"),
    ],
)
def test_dates_categories_and_gaps(file, dates):
    text = "id;born;sex;x\np;{};F;-99\nq;{};;2,5\nr;NA;M\n".format(*dates)
    table = read_table(file(text), id="id", missing=["-99"])
    assert table["born"].dropna().astype(str).to_dict() == {"p": "2003-02-01", "q": "1999-12-31"}
    assert table["sex"].dropna().to_dict() == {"p": "F", "r": "M"}
    assert table["x"].dropna().to_dict() == {"q": 2.5}


def test_all_faults_come_in_one_message(file):
    with pytest.raises(InputError) as caught:
        read_table(file("id,x,y\na,1,2\na,oops,3\n,3,4\nd,4,<5\ne,5,6,7\n"), id="id")
    places = sorted(line.split(":")[0].split(", ", 1)[1] for line in str(caught.value).split("\n"))
    assert places == [
        "row 3, column 'id'",
        "row 3, column 'x'",
        "row 4, column 'id'",
        "row 5, column 'y'",
        "row 6",
    ]


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "csv.gz"])
def test_a_damaged_file_gets_one_message(tmp_path, suffix):
    frame, path = pd.DataFrame({"x": np.arange(300) / 7}), tmp_path / f"t.{suffix}"
    {"xlsx": frame.to_excel, "parquet": frame.to_parquet, "csv.gz": frame.to_csv}[suffix](path)
    data = path.read_bytes()
    for damaged in data[: len(data) // 2], data[:4] + bytes(len(data) - 104) + data[-100:]:
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=f"t.{suffix}: this "):
            read_table(path)
