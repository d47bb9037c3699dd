"""What runs in a process with a site's own settings, through `Stage.inside`."""
