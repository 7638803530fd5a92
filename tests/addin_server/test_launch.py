import re
import socket

import pytest
import requests
from click.testing import CliRunner

from addin_server.setup import record, running
from quoteproof.cli import cli


def station(*arguments):
    return CliRunner().invoke(cli, ["station", *arguments], catch_exceptions=False).output


@pytest.fixture
def taken_port():
    """The port that the station would like is someone else's."""
    with socket.create_server(("127.0.0.1", 0)) as other:
        record.save(record.InstallRecord(port=other.getsockname()[1] - 1))
        yield other.getsockname()[1]
        station("--stop")


def test_the_station_starts_one_server_opens_it_and_stops_it(taken_port, monkeypatch):
    opened = []
    monkeypatch.setattr("click.launch", opened.append)
    station()
    station()
    origin, port, token = re.fullmatch(r"(http://localhost:(\d+))/#token=(\S+)", opened[0]).groups()
    assert opened[1] == opened[0]
    assert int(port) != taken_port
    assert len(running.servers()) == 1
    assert requests.get(f"{origin}/api/v1/status", headers={"Authorization": f"Bearer {token}"}, timeout=30).ok
    assert station("--stop") == f"Stopped the server at {origin}.\n"
    assert running.servers() == []


def test_an_entry_left_by_a_killed_server_is_not_believed(home):
    (home / "servers").mkdir()
    (home / "servers/4242.origin").write_text("http://localhost:47616")
    assert running.servers() == []
