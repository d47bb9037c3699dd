"""A package, so that its files can share a site. See conftest.py."""
