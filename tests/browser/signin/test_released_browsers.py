"""A browser that a release left, on a store that the same release wrote."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import TOKEN_ENDED
from tests.migration.conftest import client, load

__all__ = ["client", "load"]


def holding(values):
    left = {f"spider-race.{key}": json.dumps(value) for key, value in values.items()}
    return f"if (location.host && !localStorage.length) Object.assign(localStorage, {left})"


@pytest.mark.slow
@pytest.mark.parametrize(("store", "more"), [("1-lived-in", {}), ("2-lived-in", {"version": 2, "token-1": None})])
async def test_a_browser_keeps_its_guest_and_preferences(serve, load, visit, tmp_path, store, more):
    names = await load(store)
    server = await serve(archive=tmp_path.as_uri())
    left = {"token": names["ada.token"], "theme": "dark", **more}
    page = await visit(f"{server.url}/me", script=holding(left), finish=None)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Adalbert")
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.slow
async def test_the_one_guest_who_could_wait_in_release_2_comes_back(serve, load, visit, tmp_path):
    visit.allow(TOKEN_ENDED)
    names = await load("2-lived-in")
    server = await serve(archive=tmp_path.as_uri())
    left = {"version": 2, "token": names["bo.token"], "signin-guest": names["ada.token"]}
    page = await visit(f"{server.url}/me", script=holding(left), finish=None)
    await page.get_by_role("button", name="Delete").click()
    await page.get_by_role("button", name="Delete for good").click()
    await expect(page.locator(".whoami")).to_have_text("Adalbert")
