import pytest
from sqlalchemy import select

from facedown.alerts import delivery, sender
from facedown.storage import schema
from facedown.tables import audience
from tests.support.alerts import Discord, Ntfy, Push
from tests.support.api import Inside
from tests.support.server import eventually


class Alerting(Inside):
    def rows(self, name):
        query = select(schema.metadata.tables[name])
        return self.run(self.store.ask(lambda db: db.execute(query).all()))

    def settle(self):
        """Wait until every alert has been sent or thrown away."""
        eventually(lambda: not self.rows("alerts"))


@pytest.fixture(scope="module")
def services():
    with Ntfy() as ntfy, Discord() as discord, Push() as push:
        yield ntfy, discord, push


@pytest.fixture(scope="module")
def running(services, tmp_path_factory):
    hosts, ntfy = ",".join(service.host for service in services), services[0]
    folder = tmp_path_factory.mktemp("alerts")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(audience, "VISIT", 0)
        patch.setattr(sender, "_BREATH", 0.01)
        patch.setattr(delivery, "_LOOK_AGAIN", 0.02)
        patch.setattr(delivery, "_AFTER_A_FAILURE", 0)
        patch.setattr(delivery, "FIRST_BACK_OFF", 0.02)
        with Alerting(folder, alert_hosts=hosts, alert_delay=0, ntfy_url=ntfy.url) as server:
            yield server


@pytest.fixture
def site(running, services):
    """A server with no delay, at which a request keeps nobody present."""
    yield running
    for code in list(running.lobby.tables):
        running.run(running.store.delete(code))
    for service in services:
        service.reset()


@pytest.fixture
def ntfy(services):
    return services[0]


@pytest.fixture
def discord(services):
    return services[1]


@pytest.fixture
def push(services):
    return services[2]
