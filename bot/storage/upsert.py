"""An INSERT that can say what to do on a conflict."""

from sqlalchemy.dialects.sqlite import insert

__all__ = ["insert"]
