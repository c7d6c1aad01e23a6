"""The database: its schema, and each query."""
