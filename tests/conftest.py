from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from components.application import create_app

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")
threadpool_limits(1)
matplotlib.use("agg")


@pytest.fixture(scope="session")
def client():
    return create_app().server.test_client()


@pytest.fixture(scope="session")
def real_tables():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the dissertation's tables are not in ../shared/data")
    return folder
