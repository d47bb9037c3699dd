from django.core.management import BaseCommand


class SiteCommand(BaseCommand):
    """Django's general options still work, but --help shows only the command's own."""

    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }
