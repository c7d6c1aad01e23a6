"""Connecting to SQLite or PostgreSQL, what makes either unfit for use, and the SQL that differs."""
