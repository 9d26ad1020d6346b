"""`pyport evaluate orl`, against a server on loopback. No test here uses the real address."""

from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from pyport.experiments import datasets
from pyport.readers import BadInput, ReadOptions


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    served = SimpleNamespace(archive=tmp_path / "faces.zip", cache=tmp_path / "cache", requests=[])
    with ZipFile(served.archive, "w") as archive:
        for k in range(4):
            archive.writestr(f"s{k // 2}/{k}.pgm", b"P5 2 2 255\n" + bytes([k] * 4))

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *details):
            served.requests.append(self.path)

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as http:
        Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PYPORT_ORL_URL", f"http://127.0.0.1:{http.server_port}/faces.zip")
        monkeypatch.setenv("PYPORT_CACHE", str(served.cache))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.chdir(tmp_path)
        yield served
        http.shutdown()


@pytest.fixture
def trusted(server, monkeypatch):
    monkeypatch.setattr(datasets, "ORL_SHA256", sha256(server.archive.read_bytes()).hexdigest())
    return server


def load_orl():
    return datasets.load_dataset(Path("orl"), ReadOptions())


def test_downloads_once_and_again_if_the_cache_is_damaged(trusted):
    assert load_orl().labels.tolist() == load_orl().labels.tolist() == ["s0", "s0", "s1", "s1"]
    assert len(trusted.requests) == 1
    (trusted.cache / "att_faces.zip").write_bytes(b"cut short")
    assert len(load_orl().X) == 4
    assert len(trusted.requests) == 2


def test_a_wrong_archive_is_refused_and_not_kept(server):
    with pytest.raises(BadInput, match="did not give the ORL archive"):
        load_orl()
    assert list(server.cache.iterdir()) == []


def test_a_failed_download_says_what_to_do(server):
    server.archive.unlink()
    with pytest.raises(BadInput, match=r"Cannot download .*404.*download it yourself"):
        load_orl()


def test_a_folder_named_orl_is_read_instead(server):
    ZipFile(server.archive).extractall("orl")
    assert len(load_orl().X) == 4
    assert server.requests == []


def test_the_checksum_is_that_of_the_orl_archive(server, shared):
    server.archive.write_bytes((shared / "data" / "att_faces.zip").read_bytes())
    assert load_orl().X.shape == (400, 112, 92)
