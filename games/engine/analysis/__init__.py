"""What the odds say of a finished match."""
