"""A built site's life in one browser: its first visit, offline use, a new build, and its removal."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

import rmwidgets as rm
from rmwidgets.serve.command import build

from ..files.workbooks import workbook
from ..servers import FileServer
from .actions import build_all_panels, import_roster, read_storage, upload_file, wait_for_idle
from .relay import Relay

ROSTER = "name,side,hits,at,db,ob\nÉowa,Party,70,9,20,75\nImp,Foes,22,2,10,35"
RETURN_TO_TAB = "document.dispatchEvent(new Event('visibilitychange'))"


def check_first_visit(page, file_server):
    page.wait_for_selector(".rm-kept-offline")
    assert sum(size for _, size in file_server.responses) < 11_000_000
    assert not [path for path, _ in file_server.responses if "later-" in path]
    assert not page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]


def check_offline_use(page, site_url):
    """It ends on the encounters page, with a stored roster."""
    page.goto(site_url + rm.attack(ob=30).link)
    expect(page.locator(".live [data-figure]").first).to_have_text("50%")
    for path in ("/what-if", "/workshop", "/fight", "/worksheet", "/encounters"):
        page.evaluate("url => rmwidgetsHost.navigate(url)", site_url + path)
        wait_for_idle(page)
        build_all_panels(page)
        assert not page.locator(".rm-problem").count()
    import_roster(page, ROSTER.encode("cp1252"))
    expect(page.locator(".rm-input-fighters")).to_contain_text("Éowa")
    upload_file(page, "Upload", workbook(ROSTER))
    expect(page.locator(".rm-input-fighters")).to_contain_text("Try again with a network")


def check_update(page, file_server, rulebook_path):
    """The new build differs in its rulebook's name, which each page's header shows."""
    stored_texts = read_storage(page)
    rm.write_rulebook(rm.Rulebook(), rulebook_path)
    build([str(file_server.directory), f"--rulebook={rulebook_path}"])
    [archive] = file_server.directory.glob("assets/*-pages.pack")
    archive_bytes = archive.read_bytes()
    archive.write_bytes(archive_bytes[:-9])  # an unfinished upload
    page.evaluate(RETURN_TO_TAB)
    expect(page.locator(".rm-notices")).to_contain_text("has not downloaded in full")
    with page.expect_response("**/keeper.js"):
        page.reload(wait_until="commit")
    expect(page.locator(".rm-notices")).to_contain_text("has not downloaded in full")
    assert rulebook_path.stem not in page.inner_text("header")

    archive.write_bytes(archive_bytes)
    with page.expect_navigation(wait_until="commit"):  # the page has not been used since it loaded
        page.evaluate(RETURN_TO_TAB)
    file_server.responses.clear()
    expect(page.locator("header")).to_contain_text(rulebook_path.stem)
    wait_for_idle(page)
    assert read_storage(page) == stored_texts
    expect(page.locator(".rm-input-fighters")).to_contain_text("Éowa")
    assert {path for path, _ in file_server.responses} <= {"/keeper.js"}


def check_removal(page, directory):
    stored_key_count = len(read_storage(page))
    shutil.rmtree(directory)
    (directory / "encounters").mkdir(parents=True)
    (directory / "encounters" / "index.html").write_text("<h1>Another site</h1>")
    page.reload(wait_until="commit")
    expect(page.locator("h1")).to_have_text("Another site")
    assert page.evaluate("caches.keys()") == []
    assert page.evaluate("localStorage.length") == stored_key_count


@pytest.mark.hosts("built")
def test_site_works_offline_updates_atomically_and_releases_its_address(
    built_site, open_page, enter_context, tmp_path
):
    """One test, since each stage needs the previous one's state, which takes a cold start to set up."""
    directory = shutil.copytree(built_site.directory / "our games" / "rules", tmp_path / "site")
    file_server = enter_context(FileServer(directory))
    relay = enter_context(closing(Relay(file_server.port)))

    def serve_without_trailing_slash(page):
        page.route(
            "**/maneuvers", lambda route: route.fulfill(path=directory / "maneuvers" / "index.html"), times=1
        )

    page = open_page(f"{relay.url}/maneuvers", strict=False, setup=serve_without_trailing_slash)
    check_first_visit(page, file_server)
    relay.disconnect()
    check_offline_use(page, relay.url)
    relay.reconnect()
    check_update(page, file_server, tmp_path / "Second edition.txt")
    check_removal(page, directory)
