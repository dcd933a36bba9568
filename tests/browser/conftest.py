import pytest

from tests.support.browser import Phone, chromium


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: while Playwright is running, no other test can start an event loop.
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser, server):
    """Call it for each person. No page may throw, or breach the content security policy."""
    phones = []

    def new_phone(server=server, **options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield new_phone
    for each in phones:
        each.context.close()
    assert [error for each in phones for error in each.errors] == []
