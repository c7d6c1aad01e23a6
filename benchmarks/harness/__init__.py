"""What the benchmarks share: simulated players and platforms, measuring, and the printing of figures."""
