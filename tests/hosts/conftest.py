import pytest

from tests.hosts.shapes import SHAPES


@pytest.fixture(params=SHAPES)
def host(request, db, configure):
    """Each shape of host in turn, mirrored. `only("linkding")` picks one."""
    shape = SHAPES[request.param]
    configure(HOST=shape.setting)
    return shape
