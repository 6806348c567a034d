"""The rules. Each docstring gives the premises, and the conclusion is the rule's goal."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
