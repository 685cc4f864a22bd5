import shutil

import pytest
from builders import random_deletions, table
from playwright.sync_api import sync_playwright

import rpm2

QUICK = {"tokenized": True, "tagger": "none"}
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser(need):
    program = shutil.which("chromium")
    need(program, "chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report offline. An error or a request for anything else fails the test."""
    page, problems = browser.new_page(offline=True, viewport={"width": 360, "height": 700}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or problems.append(r.url))

    def open_report(corpus, **options):
        page.goto(rpm2.report(corpus, tmp_path / "report.html", **options).as_uri())
        return page

    yield open_report
    page.close()
    assert problems == []


def test_the_sample_on_a_narrow_screen(visit):
    page = visit("sample", paper=True)
    text = page.inner_text("body")
    assert all(part in text for part in ("· paper", "Signature: corpus:model-written", "LREC 2010"))
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") == 9
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.select_option("[name=set]", label="T02_C2 (update)")
    assert page.locator(".summaries h4").all_inner_texts() == ["A1", "A2", "A3", "A4"]
    assert page.locator(".documents summary").first.inner_text().startswith("T02_C2_01")


def test_browsing_by_keyboard_and_markup_stays_text(visit, tmp_path):
    markup = "</script><img src=x> 😀 <b>gras</b> fin"
    rows = [["original", "<i>Léa</i>", "Max"], ["le vote a lieu", "le vote a lieu", ""]]
    rows += [["l'été est très chaud", "l'été est chaud", "l'été brûle"], [markup, "😀 fin", markup]]
    page = visit(table(tmp_path, rows), **QUICK)
    assert page.locator("main img:not([alt]), main b, main i").count() == 0
    page.select_option("[name=order]", "most")
    assert page.locator(".list summary [lang]").all_inner_texts() == [
        markup,
        rows[2][0],
        rows[1][0],
    ]
    page.focus(".sentences [name=search]")
    page.keyboard.type("L’ETE")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator("details[open] dt").all_inner_texts() == ["<i>Léa</i>", "Max"]
    assert page.locator("details[open] del").all_inner_texts() == ["très"]
    assert "l'été brûle (not a pure deletion)" in page.inner_text("details[open]")
    shades = page.locator(".list .shade").evaluate_all(
        "all => all.map(s => s.textContent + ' ' + s.title)"
    )
    assert shades == ["est deleted by 1 of 2", "très deleted by 2 of 2", "chaud deleted by 1 of 2"]


def test_a_corpus_of_rpm2s_size_is_paged_and_filtered(visit, tmp_path):
    path = random_deletions(tmp_path, 8432, 4)
    page = visit(path, **QUICK)
    page.click("[name=next]")
    assert page.inner_text(".sentences [role=status]") == "51 to 100 of 8432 sentences"
    page.select_option("[name=length]", "32-Infinity")
    long = rpm2.stats_compression(path, **QUICK)["corpus"].long[0]
    assert page.inner_text(".sentences [role=status]") == f"1 to 50 of {long} sentences"
    assert page.locator(".list details").count() == 50
