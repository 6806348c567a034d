from itertools import product

import pytest

from alignlimits.numerics.linking.files.output import as_text, atomic_output, write_csv
from alignlimits.theory.core.exceptions import InputError


def test_cells(tmp_path):
    write_csv(tmp_path / "o.csv", ["a", "b"], [["=A1", None], ["x,é", float("nan")], ["-1", 1 / 3]])
    assert (tmp_path / "o.csv").read_bytes().decode() == 'a,b\n\'=A1,\n"x,é",\n-1,0.333333\n'


def test_escaping_keeps_ids_apart():
    ids = {"".join(letters) for letters in product(["", *"'=+-@E1."], repeat=4)}
    written = set(map(as_text, ids))
    assert len(written) == len(ids)
    for text in written:
        assert not text.startswith(("=", "@"))
        if text.startswith(("+", "-")):
            float(text)


def test_failure_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "o.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_output(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_an_input_is_refused_under_any_name(tmp_path):
    source, link = tmp_path / "a.csv", tmp_path / "link.csv"
    source.write_text("data")
    link.symlink_to(source)
    with pytest.raises(InputError, match="is an input"), atomic_output(link, inputs=[None, source]):
        pass


def test_missing_folder(tmp_path):
    with pytest.raises(InputError, match="no folder"), atomic_output(tmp_path / "no" / "o.csv"):
        pass
