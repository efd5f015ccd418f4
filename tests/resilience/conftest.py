import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.group import Group
from tests.services import Postgres, Redis

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture
def hosted(postgres, redis):
    """The environment of a server for many groups."""
    return {
        "DATABASE_URL": postgres.new_database(),
        "REDIS_URL": redis.url,
        "TABLETOP_SECRET_KEY": "shared by every process " * 3,
    }


@pytest.fixture(params=["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.services)])
def either_database(request):
    return request.getfixturevalue("hosted") if request.param == "PostgreSQL" else {}


@pytest.fixture
def browsers():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        group = Group(browser, None, reduced_motion="reduce", ignore_https_errors=True)
        yield group
        group.close()
