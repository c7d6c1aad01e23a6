"""Runs the core: jobs and their commits, timers, and recovery from outages."""
