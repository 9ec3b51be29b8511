import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from spacy_metaphor.analysis import Settings, annotate

from .made_up import STUDY, save

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A script error or a request fails the test."""
    size, problems = {"width": 1280, "height": 800}, []
    page = browser.new_page(viewport=size, permissions=["clipboard-read", "clipboard-write"])
    page.set_default_timeout(20_000)
    page.on("pageerror", problems.append)
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or problems.append(r.url))
    yield page
    page.close()
    assert not problems


@pytest.fixture
def show(page, tmp_path):
    """Opens the report on some records. Other options than its own are settings."""

    def show(*records, group_by=None, senses=False, **settings):
        saved, path = save(records, tmp_path / "saved.jsonl"), tmp_path / "report.html"
        chosen = Settings(**{"threshold": 0.5, **settings})
        annotate(saved, path, settings=chosen, group_by=group_by, senses=senses)
        page.goto(path.as_uri())
        return page

    return show


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = save(STUDY, tmp_path_factory.mktemp("report") / "study.jsonl")
    settings = Settings(threshold=0.5)
    annotate(path, path.with_suffix(".html"), settings=settings, group_by="side", senses=False)
    return path


@pytest.fixture
def report(page, saved):
    page.goto(saved.with_suffix(".html").as_uri())
    return page
