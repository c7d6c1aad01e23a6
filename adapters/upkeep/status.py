from adapters.status import own_status

__all__ = ["own_status"]
