"""The little plumbing that no library does. It imports nothing else of ours."""
