"""A club's pages, and its desk."""
