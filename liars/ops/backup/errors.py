class Refused(Exception):
    """Says why in a sentence. Nothing was changed."""
