"""Limits on how often and how many, which every process shares through Redis."""
