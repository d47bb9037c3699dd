"""What Django's database layer lacks. It knows nothing of the site's models."""
