"""`serve`: whom it answers, what it refuses, and how it shares and stops its work."""

import asyncio
import json
import os
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from wagers import wager_text
from web.bench import ask, client, serving

from houseedge import catalogue
from houseedge.web.pool import Pool
from houseedge.web.server import listen

DRAGON = {"id": "baccarat/dragon-7"}
LONG_COUNT = DRAGON | {"shoes": "20,000,000", "trigger": "4"}
DRAGON_CHANCE = Fraction(112_633_011_329_024, 4_998_398_275_503_360)  # Jacobson


def test_it_listens_on_loopback_and_sets_a_policy(address):
    assert address.startswith("http://127.0.0.1:")
    with client(address) as connection:
        for path in ("/", "/_ui/page/main.js", "/nothing"):
            policy = connection.get(path).headers["content-security-policy"]
            assert "default-src 'none'; script-src 'self';" in policy


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1", "origin": "http://localhost:1"}, 200),
        ({"host": "casino.example"}, 400),
        ({"host": "localhost.casino.example"}, 400),
        ({"origin": "http://casino.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"content-type": "text/plain"}, 415),
    ],
)
def test_it_answers_only_its_own_page(address, headers, status):
    with client(address) as connection:
        assert connection.post("/_ui/see", json=DRAGON, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"[]", 400, "not a JSON object"),
        (b"{", 400, "not a JSON object"),
        (b"[" * 100_000, 400, "not a JSON object"),
        (b" " * 2_000_001, 413, "2,000,000 bytes"),
    ],
    ids=["list", "cut short", "deep", "large"],
)
def test_a_bad_body_is_refused(address, body, status, cause):
    with client(address) as connection:
        answer = connection.post(
            "/_ui/see", content=body, headers={"content-type": "application/json"}
        )
    assert answer.status_code == status and cause in answer.text


def test_no_request_names_a_path(address, tmp_path):
    wager, rules, shoe = (tmp_path / name for name in ("wager.toml", "rules.toml", "shoe.csv"))
    wager.write_text(catalogue.text("baccarat/tie"), encoding="utf-8")
    rules.write_text("banker_draws = [0]", encoding="utf-8")
    shoe.write_text("card,count\n0,9\n", encoding="utf-8")
    requests = [
        {"id": str(wager)},
        {"id": str(wager.with_suffix(""))},
        {"id": "baccarat/../craps/pass"},
        {"text": str(wager)},
        DRAGON | {"table": {"rules": str(rules)}},
        DRAGON | {"table": {"shoe": str(shoe)}},
    ]
    assert [list(ask(address, "see", **request)) for request in requests] == [["error"]] * 6
    with client(address) as connection:
        for path in ("%2e%2e/app.py", f"{wager}"):
            assert connection.get(f"/_ui/page/{path}").status_code == 404


def test_twenty_clients_get_right_answers_while_a_count_runs(address):
    def edge(pay):
        text = wager_text("baccarat", ("banker.wins and banker.drew and banker.total == 7", pay))
        return ask(address, "see", text=text)["result"]["edge"]

    pays = range(20, 40)
    with client(address) as slow, slow.stream("POST", "/_ui/count", json=LONG_COUNT) as count:
        messages = map(json.loads, count.iter_lines())
        assert "progress" in next(messages)
        with ThreadPoolExecutor(20) as clients:
            edges = list(clients.map(edge, pays))
        assert "progress" in next(messages)
    assert edges == [f"{float(1 - (pay + 1) * DRAGON_CHANCE):.3%}" for pay in pays]


def test_a_cancelled_job_gives_up_its_seat(address):
    """There are two seats for long work, and these counts would hold them for minutes."""
    for _ in range(2):
        with client(address) as slow, slow.stream("POST", "/_ui/count", json=LONG_COUNT) as count:
            assert "progress" in next(count.iter_lines())
    found = ask(address, "design", **DRAGON, low="5", high="6")["result"]
    assert found["tables"]["rows"][0][:2] == ["1", "41 to 1"]


def test_work_past_the_time_limit_is_stopped():
    async def last_message():
        pool, heard = Pool(1, seconds=0.5), []

        async def listen(message):
            heard.append(message)

        await pool.work(json.dumps(["count", LONG_COUNT]).encode() + b"\n", listen)
        await pool.close()
        return json.loads(heard[-1])

    assert "limit of 0.5 seconds" in asyncio.run(last_message())["error"]["message"]


def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as held:
        port = held.getsockname()[1]
        assert f"port {port} is in use" in run("serve", "--port", port, "--no-browser").refusal
    assert "65,535" in run("serve", "--port", 70_000, "--no-browser").refusal


@pytest.mark.skipif(sys.platform != "linux", reason="BROWSER is the only browser tried")
def test_a_browser_opens_unless_told_not_to_and_no_file_is_left(tmp_path):
    browser, opened, scratch = (tmp_path / name for name in ("browser", "opened", "scratch"))
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n', encoding="utf-8")
    browser.chmod(0o755)
    scratch.mkdir()
    environment = os.environ | {"BROWSER": str(browser), "TMPDIR": str(scratch)}
    with serving("--no-browser", env=environment) as (_, quiet):
        assert "result" in ask(quiet, "see", **DRAGON)
        assert list(scratch.iterdir())
    with serving(env=environment) as (_, address):
        for _ in range(600):
            if opened.exists() and opened.read_text(encoding="utf-8"):
                break
            time.sleep(0.05)
    assert opened.read_text(encoding="utf-8").split() == [address]
    assert not list(scratch.iterdir())


def test_a_connection_holds_no_small_write_back():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
