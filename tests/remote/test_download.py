import gzip
import subprocess
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.document_samples import word
from withme_tui.core.errors import WithmeError
from withme_tui.core.references.gather import gather
from withme_tui.remote import download, repository

OK = b"HTTP/1.0 200 OK\r\n"


class Handler(SimpleHTTPRequestHandler):
    """Serves canned replies, and otherwise files. An unfinished reply is dripped on for ever."""

    def do_GET(self):
        self.server.requests.append(self.path)
        reply = self.server.replies.get(self.path.partition("?")[0])
        if reply is None:
            super().do_GET()
            return
        with suppress(OSError):
            self.wfile.write(reply.removesuffix(b"..."))
            while reply.endswith(b"...") and not self.server.closing.wait(0.02):
                self.wfile.write(b"x")

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.replies, server.requests, server.closing = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def read(url):
    found = gather([url], download.fetch)
    return [fact.text for fact in found.facts] + list(found.problems)


def redirect(location):
    return f"HTTP/1.0 302 Found\r\nLocation: {location}\r\n\r\n".encode()


def test_a_page_is_read_in_its_declared_charset_and_nothing_it_links_to_is_fetched(server):
    page = "<img src=/a.png><p>Żółta łódź pływa po jeziorze. <a href=/b>x</a>".encode("iso-8859-2")
    server.replies["/old"] = redirect("/new")
    server.replies["/new"] = OK + b"Content-Type: text/html; charset=iso-8859-2\r\n\r\n" + page
    (fact,) = gather([f"{server.url}/old?token=hush"], download.fetch).facts
    assert (fact.text, fact.source) == ("Żółta łódź pływa po jeziorze.", f"{server.url}/old")
    assert server.requests == ["/old?token=hush", "/new"]


def test_a_file_is_read_by_its_kind(server, tmp_path):
    (tmp_path / "注文 1.csv").write_text("id;total\n1;2\n")
    assert read(f"{server.url}/注文 1.csv") == ["注文 1.csv has the columns id and total."]


WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


@pytest.mark.parametrize(
    ("header", "body"),
    [
        ("Content-Encoding: gzip", gzip.compress(b"Staff book rooms.")),
        (f"Content-Type: {WORD}", word("Staff book rooms.")),
        ('Content-Disposition: attachment; filename="../a.docx"', word("Staff book rooms.")),
    ],
    ids=range(3),
)
def test_a_download_is_read_as_its_headers_say_after_any_redirect(server, header, body):
    server.replies["/a"] = redirect("/予約/café")
    server.replies["/%E4%BA%88%E7%B4%84/caf%C3%A9"] = OK + f"{header}\r\n\r\n".encode() + body
    assert read(f"{server.url}/a") == ["Staff book rooms."]


@pytest.mark.parametrize(("heading", "role"), [("Features", "background"), ("Requirements", None)])
def test_someones_site_is_background_but_a_published_brief_is_not(server, tmp_path, heading, role):
    (tmp_path / "a.html").write_text(f"<h1>Rota</h1><h2>{heading}</h2><p>Staff can swap shifts.")
    facts = gather([f"{server.url}/a.html"], download.fetch).facts
    assert (facts[-1].text, facts[-1].role) == ("Staff can swap shifts.", role)


@pytest.mark.parametrize(
    ("ending", "part"),
    [
        ("#readme", ("", "")),
        ("/?tab=readme-ov-file#usage", ("", "")),
        ("/tree/main", ("main", "")),
        ("/tree/v2/docs/my%20notes/", ("v2", "docs/my notes")),
    ],
)
def test_any_page_of_a_repository_names_the_repository(ending, part):
    address = "https://github.com/me/shop"
    assert repository.repository_in(address + ending) == (address, *part)


def test_an_issue_is_a_page_and_a_shown_file_is_a_file():
    address = "https://github.com/me/shop"
    assert repository.repository_in(f"{address}/issues/3") is None
    assert repository.raw_file(f"{address}/blob/main/a.md") == f"{address}/raw/main/a.md"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"HTTP/1.0 404 Not Found\r\n\r\n", "answered 404 Not Found"),
        (redirect("/a"), "redirects more than 5 times"),
        (OK + b"Content-Length: 999999999\r\n\r\n", "over the limit"),
        (OK + b"\r\n" + b"x" * 2_000, "over the limit"),
        (OK + b"Content-Length: 99\r\n\r\nStaff book", "closed part way"),
        (OK + b"\r\n%PDF-1.7", "is damaged"),
        (OK + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(bytes(9_999)), "over the limit"),
        (b"nonsense\r\n", "malformed"),
    ],
    ids=range(8),
)
def test_a_failed_download_names_the_address_and_the_cause(server, monkeypatch, reply, cause):
    monkeypatch.setattr(download, "MAX_BYTES", 1_000)
    server.replies["/a"] = reply
    (problem,) = read(f"{server.url}/a")
    assert problem.startswith(f"{server.url}/a ")
    assert cause in problem


@pytest.mark.parametrize("reply", [OK + b"Header: ...", OK + b"\r\n..."])
def test_a_server_that_drips_is_given_up_on(server, monkeypatch, reply):
    monkeypatch.setattr(download, "MAX_SECONDS", 0.2)
    server.replies["/a"] = reply
    assert "took more than 0.2 seconds" in read(f"{server.url}/a")[0]


def test_a_redirect_cannot_reach_a_local_file(server, tmp_path):
    (tmp_path / "notes.txt").write_text("This is private.")
    server.replies["/a"] = redirect((tmp_path / "notes.txt").as_uri())
    (problem,) = read(f"{server.url}/a")
    assert "only http and https" in problem


@pytest.mark.parametrize("start", ["ftp://", "http://me:hush@"])
def test_other_schemes_and_passwords_are_refused_before_connecting(server, start):
    (problem,) = read(server.url.replace("http://", start))
    assert "not downloaded" in problem
    assert ("hush" in problem, server.requests) == (False, [])


@pytest.fixture
def shop(server, tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    (work / "README.md").write_text("Shop sells plants to gardeners.")
    (work / "go.mod").write_text("module shop")
    for command in (
        "init -q -b trunk",
        "add .",
        "-c user.name=a -c user.email=a@a.test commit -qm start",
        "clone -q --bare . ../shop.git",
        "-C ../shop.git update-server-info",
    ):
        subprocess.run(["git", *command.split()], cwd=work, check=True)
    return f"{server.url}/shop.git"


def test_a_repository_is_cloned_and_read_as_a_folder(shop):
    assert [(fact.text, fact.source) for fact in gather([shop], download.fetch).facts] == [
        ("Shop sells plants to gardeners.", f"{shop}/README.md"),
        ("The project uses Go.", f"{shop}/go.mod"),
    ]


def test_a_clone_gives_the_branch_and_folder_that_were_pointed_at(shop, tmp_path):
    def cloned(name, *part):
        (tmp_path / name).mkdir()
        return repository.clone(repository.Repository(shop, *part), tmp_path / name)

    assert cloned("a", "trunk", "README.md").read_text() == "Shop sells plants to gardeners."
    with pytest.raises(WithmeError, match="no such branch"):
        cloned("b", "gone")
    with pytest.raises(WithmeError, match="no folder"):
        cloned("c", "trunk", "../../work")


def test_a_clone_stops_at_its_limits(server, shop, monkeypatch):
    monkeypatch.setattr(repository, "MAX_BYTES", 10)
    assert "over the limit" in read(shop)[0]
    monkeypatch.setattr(repository, "MAX_BYTES", 10**6)
    monkeypatch.setattr(repository, "MAX_SECONDS", 0.3)
    server.replies["/shop.git/info/refs"] = OK + b"\r\n..."
    assert "took more than 0.3 seconds" in read(shop)[0]


def test_a_private_repository_is_reported_without_a_prompt(server):
    server.replies["/a.git/info/refs"] = b"HTTP/1.0 401 No\r\nWWW-Authenticate: Basic\r\n\r\n"
    assert "private or does not exist" in read(f"{server.url}/a.git")[0]
