"""Whether each part of the site is working."""
