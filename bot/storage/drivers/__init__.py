"""What is particular to each database: how to connect to it, and what makes it unfit for use."""
