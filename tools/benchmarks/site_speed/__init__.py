"""Measures the site against its targets. docs/performance.md has the method."""
