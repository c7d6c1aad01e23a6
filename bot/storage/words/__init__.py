"""What is kept about the words that people type."""
