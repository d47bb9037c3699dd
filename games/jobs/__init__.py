"""What the workers do: the tasks, the sweep, and all that follows a match's event."""
