"""Connecting to SQLite or PostgreSQL, and the little SQL that differs between them."""
