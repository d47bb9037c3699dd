"""The organiser's desk, which ladders and tournaments share."""
