"""The async core that every platform shares."""
