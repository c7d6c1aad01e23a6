from bot.storage.database import looking_at

__all__ = ["looking_at"]
