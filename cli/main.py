"""The `alignlimits` program."""

import importlib
import pkgutil
import traceback
from typing import Any

import click

from ..theory.core.exceptions import InputError
from . import commands

CRASHED = 70


class _BadInput(click.ClickException):
    exit_code = 2


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if isinstance(error, OSError) and error.filename is not None:
                raise _BadInput(f"{error.filename}: {error.strerror}.") from None
            # Python's own exit code for a crash is 1, which a script would read as "refuted".
            traceback.print_exc()
            ctx.exit(CRASHED)


@click.group(cls=_Program, context_settings={"max_content_width": 100})
@click.version_option(package_name="alignlimits")
def main() -> None:
    """Verify, evaluate, plot and simulate the limits of database and graph alignment."""


for _module in pkgutil.iter_modules(commands.__path__):
    _command = importlib.import_module(f".{_module.name}", commands.__name__).command
    main.add_command(_command, _module.name.replace("_", "-"))
