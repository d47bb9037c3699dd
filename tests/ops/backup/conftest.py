import pytest


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path_factory):
    """A restore writes the secret key there."""
    settings.DATA_DIR = tmp_path_factory.mktemp("data")
    return settings.DATA_DIR
