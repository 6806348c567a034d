"""A file of finished trials: JSON lines that are only ever appended.

A batch is one write, between two line breaks. A write that is cut short is not JSON, so readers
skip it and its trials run again. A trial that two runs both wrote is read once.
"""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...theory.core.estimator import Estimator
from ...theory.core.exceptions import InputError
from .settings import Batch, Setting
from .summary import Summary, summarise

FORMAT = "alignlimits-trials"
VERSION = 1

_HEADER = json.dumps({"format": FORMAT, "version": VERSION}).encode() + b"\n"

StorePath = str | os.PathLike[str]


class Trials(NamedTuple):
    numbers: NDArray[np.int64]
    errors: NDArray[np.float64]


def load_store(path: StorePath) -> list[Summary]:
    """A summary of each setting in a store, over all of its finished trials.

    `summary_frame` and `trial_frame` turn these into pandas tables.
    """
    stored = read_trials(Path(path))
    summaries = [summarise(setting, setting.model, *trials) for setting, trials in stored.items()]
    return sorted(summaries, key=_place)


def read_trials(path: Path) -> dict[Setting, Trials]:
    """Each setting's trials, once each and in order."""
    if not path.is_file():
        raise InputError(
            f"{path} is not a file." if path.exists() else f"There is no store {path}."
        )
    batches: dict[Setting, list[Trials]] = defaultdict(list)
    with path.open("rb") as file:
        _check_header(file.readline(1000), path)
        for number, line in enumerate(file, 2):
            record = _parsed(line)
            if record is not None and line != _HEADER:
                try:
                    setting, trials = _batch(record)
                except (AttributeError, LookupError, OverflowError, TypeError, ValueError):
                    raise InputError(f"Line {number} of {path} is not a batch of trials.") from None
                batches[setting].append(trials)
    return {setting: _once_each(parts) for setting, parts in batches.items()}


@contextmanager
def appending(path: Path) -> Iterator[Callable[[Batch, NDArray[np.float64]], None]]:
    """A function that adds a finished batch. The file must be absent, or have been read."""
    with path.open("ab", buffering=0) as file:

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
                "estimator": setting.estimator,
                "threshold": setting.threshold,
                "seed": setting.seed,
                "first": batch.trials.start,
                "errors": [int(count) if count % 1 == 0 else count for count in errors.tolist()],
            }
            write(f"\n{json.dumps(record, separators=(',', ':'))}\n".encode())

        write(_HEADER[file.tell() :])
        yield append


def _check_header(line: bytes, path: Path) -> None:
    if _HEADER.startswith(line):  # Whole, or all that a run wrote before it was stopped.
        return
    header = _parsed(line)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise InputError(f"{path} is not a store of trials. It has been left as it is.")
    if header.get("version") != VERSION:
        raise InputError(
            f"{path} is a store of format version {header.get('version')}, and this release of "
            f"alignlimits reads version {VERSION}."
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
    written = Setting(json.dumps(record["model"]), Estimator(record["estimator"]), seed, tau)
    setting = Setting.of(written.model, written.estimator, seed, tau)
    return setting, Trials(np.arange(first, first + len(errors), dtype=np.int64), errors)


def _once_each(batches: list[Trials]) -> Trials:
    numbers, errors = map(np.concatenate, zip(*batches, strict=True))
    numbers, places = np.unique(numbers, return_index=True)
    return Trials(numbers, errors[places])


def _place(summary: Summary) -> tuple[Any, ...]:
    model = summary.model
    order = list(Estimator).index(summary.estimator)
    return model.kind, model.n, model.extra, model.dims, summary.x, order, summary.seed
