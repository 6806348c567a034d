"""A file of finished trials: JSON lines that are only ever appended.

A batch is one write, between two line breaks. A write that is cut short is not JSON, so readers
skip it and its trials run again. A trial that two runs both wrote is read once.

Version 2 adds keys to version 1, whose batches therefore read as they are, with library versions
that are unknown. A store of version 1 is extended by a second header, and never rewritten.
"""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import CLASSICAL, Estimator
from ...theory.core.exceptions import InputError
from ..models.recipes import model_from
from ..models.user_functions import UserFunction
from .settings import Batch, Setting, library_versions
from .summary import Summary, Trials, summarise

FORMAT = "alignlimits-trials"
VERSION = 2
UNRECORDED = "unrecorded versions"

_HEADERS = {
    number: json.dumps({"format": FORMAT, "version": number}).encode() + b"\n"
    for number in range(1, VERSION + 1)
}

StorePath = str | os.PathLike[str]


def load_store(path: StorePath) -> list[Summary]:
    """A summary of each setting in a store, over all of its finished trials.

    `summary_frame` and `trial_frame` turn these into pandas tables.
    """
    stored = read_trials(Path(path))
    summaries = [summarise(setting, setting.model, trials) for setting, trials in stored.items()]
    return sorted(summaries, key=_place)


def read_trials(path: Path) -> dict[Setting, Trials]:
    """Each setting's trials, once each and in order."""
    if not path.is_file():
        raise InputError(
            f"{path} is not a file." if path.exists() else f"There is no store {path}."
        )
    batches: dict[Setting, list[Trials]] = defaultdict(list)
    with path.open("rb") as file:
        _check_first_line(file.readline(1000), path)
        for number, line in enumerate(file, 2):
            record = _parsed(line)
            if _is_header(record):
                _check_version(record, path)
            elif record is not None:
                try:
                    setting, trials = _batch(record)
                except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
                    raise InputError(f"Line {number} of {path} is not a batch of trials.") from None
                batches[setting].append(trials)
    return {setting: _once_each(parts) for setting, parts in batches.items()}


@contextmanager
def appending(path: Path) -> Iterator[Callable[[Batch, NDArray[np.float64]], None]]:
    """A function that adds a finished batch. The file must be absent, or have been read."""
    with path.open("a+b", buffering=0) as file:

        def write(data: bytes) -> None:
            try:
                while data:  # Only a full disk cuts a write short, and the next one says so.
                    data = data[file.write(data) :]
            except OSError as error:
                raise InputError(f"{path} cannot be written: {error.strerror}.") from None

        def append(batch: Batch, errors: NDArray[np.float64]) -> None:
            setting = batch.setting
            record = {
                "model": json.loads(setting.recipe),
                "estimator": _estimator_record(setting.estimator),
                "threshold": setting.threshold,
                "seed": setting.seed,
                "versions": library_versions(),
                "first": batch.trials.start,
                "errors": [int(count) if count % 1 == 0 else count for count in errors.tolist()],
            }
            write(f"\n{json.dumps(record, separators=(',', ':'))}\n".encode())

        header = _HEADERS[VERSION]
        file.seek(0)
        start = file.read(len(header))
        if header.startswith(start):
            write(header[len(start) :])
        else:
            write(_rest_of_header(start) + b"\n" + header)
        yield append


def _rest_of_header(start: bytes) -> bytes:
    """What is missing of a header whose writing was cut short."""
    return next((line[len(start) :] for line in _HEADERS.values() if line.startswith(start)), b"")


def _check_first_line(line: bytes, path: Path) -> None:
    if _rest_of_header(line):
        return
    if not _is_header(header := _parsed(line)):
        raise InputError(f"{path} is not a store of trials. It has been left as it is.")
    _check_version(header, path)


def _is_header(record: Any) -> bool:
    return isinstance(record, dict) and record.get("format") == FORMAT


def _check_version(header: dict[str, Any], path: Path) -> None:
    if header.get("version") not in list(_HEADERS):
        raise InputError(
            f"{path} is a store of format version {header.get('version')}, and this release of "
            f"alignlimits reads versions up to {VERSION}."
        )


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _batch(record: Any) -> tuple[Setting, Trials]:
    first, seed, tau = record["first"], record["seed"], record["threshold"]
    errors = np.array(record["errors"], np.float64)
    sound = errors.ndim == 1 and errors.min() >= 0 and errors.max() < np.inf
    if not (sound and isinstance(first, int) and isinstance(seed, int) and first >= 0):
        raise ValueError(record)
    tau = None if tau is None else float(tau)
    model, estimator = model_from(json.dumps(record["model"])), _estimator(record["estimator"])
    numbers = np.arange(first, first + len(errors), dtype=np.int64)
    versions = np.array([sys.intern(record.get("versions", UNRECORDED))], object).repeat(
        len(errors)
    )
    return Setting.of(model, estimator, seed, tau), Trials(numbers, errors, versions)


def _estimator_record(estimator: Estimator | UserFunction) -> str | dict[str, str]:
    if isinstance(estimator, Estimator):
        return estimator
    return {"name": estimator.name, "fingerprint": estimator.fingerprint}


def _estimator(record: Any) -> Estimator | UserFunction:
    if isinstance(record, str):
        return Estimator(record)
    return UserFunction(str(record["name"]), str(record["fingerprint"]))


def _once_each(batches: list[Trials]) -> Trials:
    trials = Trials(*map(np.concatenate, zip(*batches, strict=True)))
    return trials.select(np.unique(trials.numbers, return_index=True)[1])


def _place(summary: Summary) -> tuple[Any, ...]:
    model, estimator = summary.model, summary.estimator
    order = CLASSICAL.index(estimator) if estimator in CLASSICAL else len(CLASSICAL)
    sizes = model.n, model.extra, model.dims, np.nan_to_num(summary.x)
    return model.kind, model.name, *sizes, order, str(estimator), summary.seed
