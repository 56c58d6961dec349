"""The server's guards, and what happens when it is killed."""

import http.client
import json
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from cogsuite.io.sources import MAX_FILE_SIZE
from cogsuite.workflows.workbench import bench
from cogsuite.workflows.workbench.downloads import formats
from cogsuite.workflows.workbench.snapshot import Snapshot
from tests.browsers import row


def fetched(server, path, body=None, key=True, **headers):
    address = urlsplit(server.address)
    connection = http.client.HTTPConnection(address.netloc)
    target = f"{path}{'&' if '?' in path else '?'}{address.query if key is True else key}"
    body = json.dumps(body) if isinstance(body, dict) else body
    connection.request("GET" if body is None else "POST", target, body, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def reply(server, path, body=None):
    return json.loads(fetched(server, path, body)[1])


LOAN = {"members": [["133", None]], "loan": True}


def test_it_listens_on_loopback_with_a_new_key_each_time(server, cog_small):
    from tests.browsers import served

    with served(cog_small.store) as other:
        first, second = (urlsplit(each.address) for each in (server, other))
    assert first.hostname == "127.0.0.1"
    assert first.query != second.query and len(first.query) > 32


@pytest.mark.parametrize(
    "wrong",
    [
        {"key": ""},
        {"key": "key=%C3%A9"},
        {"Host": "example.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
    ],
)
def test_a_request_without_the_key_or_from_elsewhere_is_refused(server, cog_small, wrong):
    for path, body in [("/", None), ("/state", None), ("/edit/loan", LOAN), ("/upload", "a")]:
        status, content = fetched(server, path, body, **wrong)
        assert status == 403 and b"small" not in content
    assert cog_small.rows("judge", "small", "--list") == []


def test_a_faulty_request_gets_a_reason_and_changes_nothing(server, cog_small):
    for path, body in [
        ("/edit/loan", {}),
        ("/edit/loan", {**LOAN, "members": ["133"]}),
        ("/edit/loan", {**LOAN, "members": []}),
        ("/edit/loan", {**LOAN, "members": [["gone", None]]}),
        ("/edit/loan", {**LOAN, "members": [["133", 5]]}),
        ("/edit/note", {"word": "133", "text": "\ud800"}),
        ("/edit/align", {"rows": [["133", None, "x y z"]]}),
        ("/edit/confirm", {"members": [["134", None]], "confirmed": True}),
        ("/edit/undo", {}),
        ("/edit/_row", {"word": "133"}),
        ("/edit/loan", "[1"),
        ("/view/nonesuch", {}),
        ("/state?dataset=nonesuch", None),
        ("/export?format=nonesuch", None),
        ("/ingest", {"file": "nonesuch", "chosen": {}, "name": "new"}),
    ]:
        assert reply(server, path, body)["error"], path
    assert cog_small.rows("judge", "small", "--list") == []


def test_an_upload_past_the_limit_is_refused_unread(server):
    status, content = fetched(server, "/upload", "", **{"Content-Length": str(MAX_FILE_SIZE + 1)})
    assert status == 413 and b"256 MB" in content


def test_an_uploads_name_is_no_path(server, tmp_path):
    text = "Meaning,A,B\nhand,mano,main\n"
    token = reply(server, f"/upload?name={tmp_path}/mine.csv", text)["result"]
    assert reply(server, "/preview", {"file": token, "chosen": {}})["result"]["name"] == "mine"
    assert not (tmp_path / "mine.csv").exists()


def test_an_update_has_only_the_words_that_changed(server):
    whole = reply(server, "/state")["result"]
    assert len(whole["words"]["id"]["values"]) == 80
    assert reply(server, f"/state?version={whole['version']}") == {"result": None}
    update = reply(server, f"/edit/loan?version={whole['version']}", LOAN)["result"]
    assert update["words"]["id"]["values"] == ["133"]
    assert "another edit" in reply(server, f"/edit/undo?version={whole['version']}", {})["error"]


def test_the_correspondences_are_counted_again_only_in_a_pause(server, monkeypatch):
    counted = threading.Event()
    monkeypatch.setattr(Snapshot, "count_regularities", lambda self: counted.set())
    monkeypatch.setattr(bench, "_EDITS_PER_COUNT", 1)
    monkeypatch.setattr(bench, "_PAUSE", 1000)
    reply(server, "/edit/loan", LOAN)
    reply(server, "/state")
    assert not counted.wait(0.05)
    monkeypatch.setattr(bench, "_PAUSE", 0)
    reply(server, "/state")
    assert counted.wait(60)


def test_every_format_can_be_downloaded(server):
    for name in formats():
        status, content = fetched(server, f"/export?format={name}")
        assert status == 200 and content and not content.startswith(b'{"error'), (name, content)


def test_a_port_in_use_is_named(server, cog_small):
    port = urlsplit(server.address).port
    assert f"port {port}" in cog_small.error("edit", "--no-browser", "--port", port)


def test_an_acknowledged_edit_outlives_a_kill_and_the_page_then_takes_none(cog_small, visit):
    line = [sys.executable, "-m", "cogsuite", "edit", "small", "--no-browser", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            page = visit(process.stdout.readline().strip() + "#sets?word=133")
            page.keyboard.press("l")
            expect(row(page, 133)).to_contain_text("loan")
        finally:
            process.kill()
    expect(page.locator("#banner")).to_contain_text("has stopped")
    page.keyboard.press("n")
    page.keyboard.press("ArrowRight")
    expect(row(page, 133).locator(".cell.current")).to_have_text("ɪ")
    assert page.locator("dialog").count() == 0
    assert [each["verdict"] for each in cog_small.rows("judge", "small", "--list")] == ["loan"]
    page.close()
    # The browser itself logs each request that finds no server.
    visit.expected.append("net::ERR_")


def test_a_reply_that_breaks_off_counts_as_a_stopped_workbench(server, visit):
    page = visit(f"{server.address}#sets?word=133")
    expect(row(page, 133)).to_be_visible()
    page.evaluate(
        """() => {
            const start = (stream) => stream.error(new DOMException("Cut off", "AbortError"));
            window.fetch = async () => new Response(new ReadableStream({ start }));
        }"""
    )
    expect(page.locator("#banner")).to_contain_text("has stopped")
