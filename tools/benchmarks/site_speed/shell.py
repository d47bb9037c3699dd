"""One process with the sites' settings, in which the functions of `inside` are called."""

import multiprocessing
import os
import pkgutil
from concurrent.futures import ProcessPoolExecutor
from urllib.parse import urlsplit

import django
from django.db import connection


class Shell(ProcessPoolExecutor):
    def __init__(self, site):
        super().__init__(1, multiprocessing.get_context("spawn"), _start_django, (site.env,))

    def call(self, site, name, *args):
        """On the database of this site, which may be a copy of the first."""
        database = urlsplit(site.env["DATABASE_URL"]).path[1:]
        return self.submit(_call, database, name, *args).result()


def _start_django(env):
    os.environ.update(env, DJANGO_SETTINGS_MODULE="liars.settings")
    django.setup()


def _call(database, name, *args):
    connection.settings_dict["NAME"] = database
    try:
        return pkgutil.resolve_name(f"{__package__}.inside.{name}")(*args)
    finally:
        connection.close()
        connection.close_pool()
