import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ori.config import home


@pytest.fixture
def state(tmp_path, monkeypatch):
    monkeypatch.setenv("ORI_HOME", str(tmp_path / "state"))
    return tmp_path / "state"


def test_racing_first_starts_agree_on_one_private_secret_key(state):
    with ThreadPoolExecutor(16) as pool:
        keys = set(pool.map(lambda _: home.secret_key(), range(16)))

    [stored] = (state / "secrets").iterdir()
    assert keys == {stored.read_text()}
    assert len(stored.read_text()) >= 50
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600


def test_a_relative_home_is_fixed_to_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORI_HOME", "here")

    assert home.state_dir() == tmp_path / "here"


@pytest.mark.parametrize("name", ["x" * 200, "with space", "100%?#", "घर", "a,b"])
def test_any_home_gets_a_short_plain_socket_that_lies_inside_it(name, tmp_path, monkeypatch):
    monkeypatch.setenv("ORI_HOME", str(tmp_path / name))

    socket = home.redis_socket()

    assert len(bytes(socket)) < 100
    assert socket.as_uri() == f"file://{socket}"
    assert socket.resolve().is_relative_to(tmp_path / name)
    socket.parent.parent.unlink()


def test_a_home_that_cannot_be_made_is_named(state):
    state.write_text("a file in the way")

    with pytest.raises(home.SetupError, match=f"Cannot keep state in {state}"):
        home.secret_key()


def test_tests_do_not_run_in_the_users_home(settings):
    assert Path("~/.ori").expanduser() != settings.ORI_HOME
    assert home.redis_socket().resolve().is_relative_to(settings.ORI_HOME)
    assert f"unix://{home.redis_socket()}" == settings.REDIS_URL


@pytest.mark.parametrize(("text", "number"), [("", 8000), (" 8101 ", 8101)])
def test_a_number_is_read_as_typed(text, number, monkeypatch):
    monkeypatch.setenv("ORI_PORT", text)

    assert home.whole_number("ORI_PORT", 8000) == number


@pytest.mark.parametrize("text", ["eighty", "0", "-1", "80.5"])
def test_a_bad_number_names_its_variable(text, monkeypatch):
    monkeypatch.setenv("ORI_PORT", text)

    with pytest.raises(home.SetupError, match=f"ORI_PORT is '{text}'"):
        home.whole_number("ORI_PORT", 8000)
