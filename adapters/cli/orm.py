"""Imports SQLAlchemy's asyncio layer without its ORM, which wordparlor never uses."""

import sys
from importlib import import_module

_PACKAGE = "sqlalchemy.ext.asyncio"  # It imports the whole ORM, only to offer the names of its sessions.


def skip_orm() -> None:
    """Makes that package's own imports lazy. This must come before any other import of it."""
    mode, chooser = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda importer, *_imported: importer == _PACKAGE)
    sys.set_lazy_imports("all")
    try:
        import_module(_PACKAGE)
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(chooser)
