"""Operating the site: backups, health, metrics, pruning and logs."""
