"""Filling HTML templates. Every value is escaped unless it is typeset here."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from .markup import to_html
from .mathematics import mathml

if TYPE_CHECKING:
    import jinja2

_TEMPLATES = Path(__file__).with_name("templates")


def render(template: str, folder: Path = _TEMPLATES, /, **values: object) -> str:
    """A template of this package, or of a `folder` whose templates may include those."""
    return _environment(folder).get_template(template).render(values)


@cache
def _environment(folder: Path) -> "jinja2.Environment":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, _TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(text=to_html, mathml=mathml)
    return environment
