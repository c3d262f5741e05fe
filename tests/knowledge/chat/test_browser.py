import pytest
from playwright.sync_api import expect

from tests.browser import chromium, sign_in
from tests.stack import Stack

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def stack():
    with Stack() as running:
        yield running


@pytest.fixture
def page():
    with chromium() as tab:
        yield tab


def invite(page, stack, cap):
    sign_in(page, stack, "/admin/knowledge/invitation/add/")
    page.select_option("[name=tenant]", label="Demo Library")
    page.select_option("[name=collection]", label="Philosophy")
    page.fill("[name=name]", "Ada")
    page.fill("[name=cap]", str(cap))
    page.click("[name=_continue]")
    link = page.locator("code", has_text="/ask/join/").inner_text()
    page.context.clear_cookies()
    return link


def ask(page, question):
    expect(page.get_by_role("button", name="Ask", exact=True)).to_be_enabled()
    count = page.locator(".turn").count()
    page.get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")
    turn = page.locator(".turn").nth(count)
    expect(turn.locator("footer")).to_be_visible()
    return turn


def test_an_invited_reader_asks_follows_a_citation_rates_and_meets_the_cap(stack, page):
    link = invite(page, stack, cap=3)
    page.goto(stack.url + "/ask/")
    expect(page.get_by_role("heading")).to_have_text("This page is by invitation")

    page.goto(link)
    first = ask(page, "Who founded Stoicism?")
    first.get_by_role("link", name="Source 1").click()
    expect(first.locator(".passage")).to_be_visible()
    first.get_by_label("Rate the sources").get_by_text("Poor").click()
    expect(first.locator("[aria-pressed=true]")).to_have_text("Poor")
    expect(ask(page, "Where did he teach?")).to_contain_text("Searched as: Where did Zeno")
    expect(ask(page, "How do I boil an egg?").locator(".sources")).to_have_count(0)
    expect(page.locator("#capped")).to_be_visible()

    page.reload()
    expect(page.locator(".turn")).to_have_count(3)
    expect(page.get_by_label("Your question")).to_be_disabled()
    expect(first.locator("[aria-pressed=true]")).to_have_text("Poor")

    page.get_by_role("link", name="Topics").click()
    page.get_by_role("link", name="Free will", exact=True).click()
    expect(page.locator("#similar")).to_contain_text("The problem of evil")
