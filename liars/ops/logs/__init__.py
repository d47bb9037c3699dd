"""The log: what may go into it, how often, and in what form."""
