from bot.storage.database import looking_at
from bot.storage.revisions import table_names

__all__ = ["looking_at", "table_names"]
