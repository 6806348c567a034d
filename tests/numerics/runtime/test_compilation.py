import errno
import importlib
import sys

import pytest
from numba.core import caching

from alignlimits.numerics.runtime import compilation

IMPORT = "from alignlimits.numerics.runtime.compilation import compiled\n"
INNER = IMPORT + "@compiled(inline='always')\ndef inner(x):\n    return x + {}\n"
OUTER = IMPORT + (
    "from loop_inner import inner\nfrom loop_sizes import SIZE\n"
    "@compiled\ndef outer(x):\n    return SIZE * inner(x)\n"
)


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Write three modules and import them afresh, as a new process would."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "loop_outer.py").write_text(OUTER)

    def forget():
        compilation._source.cache_clear()
        for name in ("loop_inner", "loop_outer", "loop_sizes"):
            sys.modules.pop(name, None)

    def load(step, size):
        forget()
        (tmp_path / "loop_inner.py").write_text(INNER.format(step))
        (tmp_path / "loop_sizes.py").write_text(f"SIZE = {size}")
        importlib.invalidate_caches()
        return importlib.import_module("loop_outer").outer

    yield load
    forget()


def test_the_cache_is_used_until_another_file_changes(load):
    assert load(step=1, size=10)(0) == 10
    again = load(step=1, size=10)
    assert again(0) == 10 and again.stats.cache_hits
    assert load(step=2, size=10)(0) == 20
    assert load(step=2, size=11)(0) == 22


def test_with_no_folder_to_write_to(load, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert load(step=1, size=10)(0) == 10


def test_on_a_full_disk(load, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "save", refuse)
    assert load(step=1, size=10)(0) == 10
