from bot.runtime.broken import discard

__all__ = ["discard"]
