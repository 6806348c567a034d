"""The `alignlimits` program."""

import errno
import importlib
import io
import os
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import click

from ..theory.core.exceptions import InputError
from . import commands

# Click and Python exit with 1 for nearly any mishap, which a script would read as "refuted".
BAD_INPUT = 2
CRASHED = 70
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Program(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **options)

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        with _own_exit_codes():
            return super().make_context(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _own_exit_codes():
            return super().invoke(ctx)


@contextmanager
def _own_exit_codes() -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except (Exception, KeyboardInterrupt) as error:
        code, message = _diagnosis(error)
        with suppress(OSError, KeyboardInterrupt):
            if isinstance(error, click.ClickException):
                error.show()
            elif message:
                click.echo(message, err=True)
        _drop_unwritable_output()
        raise click.exceptions.Exit(code) from None


def _diagnosis(error: BaseException) -> tuple[int, str]:
    """The exit code for an exception, and what to tell the user."""
    if _is_interruption(error):
        return INTERRUPTED, "\nInterrupted."
    match error:
        case BrokenPipeError():
            return PIPE_CLOSED, ""
        case InputError() | click.ClickException():
            return BAD_INPUT, f"Error: {error}"
        case MemoryError():
            return BAD_INPUT, "Error: Memory ran out."
        case OSError() if error.filename is not None:
            return BAD_INPUT, f"Error: {error.filename}: {error.strerror}."
        case OSError(errno=errno.ENOSPC | errno.EDQUOT | errno.EFBIG):
            return BAD_INPUT, f"Error: The output cannot be written: {error.strerror}."
    return CRASHED, "".join(traceback.format_exception(error)).rstrip()


def _is_interruption(error: BaseException | None) -> bool:
    """Whether Ctrl-C lies behind an error. Compiled code and imports wrap it in other errors."""
    if isinstance(error, KeyboardInterrupt | click.Abort):
        return True
    return error is not None and _is_interruption(error.__cause__ or error.__context__)


def _drop_unwritable_output() -> None:
    """Python flushes both streams as it exits, and would replace the exit code if that failed."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(cls=_Program, context_settings={"max_content_width": 100})
@click.version_option(package_name="alignlimits")
def main() -> None:
    """Verify, evaluate, plot and simulate the limits of database and graph alignment."""


for _module in pkgutil.iter_modules(commands.__path__):
    _command = importlib.import_module(f".{_module.name}", commands.__name__).command
    main.add_command(_command, _module.name.replace("_", "-"))
