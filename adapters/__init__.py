"""The platforms, and the command line that wires them to the core."""
