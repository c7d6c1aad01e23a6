"""The commands and screens with which moderators run their server."""
