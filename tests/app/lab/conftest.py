from contextlib import closing

import pytest

from game.app.services import Services


@pytest.fixture
def services(folder):
    with closing(Services(folder)) as services:
        yield services
