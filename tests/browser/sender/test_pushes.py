import json

import pytest
from playwright.async_api import expect

from spider_race.features.notices import Notices
from spider_race.race.notice import Notice
from tests.browser.chromium import PHONE, axe
from tests.browser.events.support import button
from tests.clubs.support import found
from tests.daily.support import at
from tests.events.support import bearer, make, people
from tests.sender.devices import Phone, settle
from tests.support.receiver import receiving
from tests.support.waiting import until

# Chromium has no push service here, so the page is given the address of the test's own.
PUSH_MANAGER = """if (self.PushManager) {
  const held = {options: {}, toJSON: () => (%s), unsubscribe: async () => delete localStorage.subscribed};
  PushManager.prototype.subscribe = async () => (localStorage.subscribed = 1) && held;
  PushManager.prototype.getSubscription = async () => localStorage.subscribed ? held : null;
}"""
IPHONE = "delete window.PushManager; navigator.standalone = false"
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({title, body, data}) => [title, body, data.navigate])"""
# Only a real tap lets a worker open a window.
CLICK = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((opened) => {
    clients.openWindow = opened;
    dispatchEvent(Object.assign(new NotificationEvent("notificationclick", {notification}), {waitUntil() {}}));
  });
}"""

pytestmark = pytest.mark.whole_browser


@pytest.fixture
async def receiver(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    async with receiving() as found:
        yield found


@pytest.fixture
async def server(serve, receiver):
    return await serve(outbound_hosts=receiver.host)


@pytest.mark.slow
async def test_an_entrant_turns_pushes_on_and_one_opens_the_round(server, receiver, visit):
    await at(server, 12)
    (ada, bo), phone = await people(server, "Ada Bo"), Phone(receiver)
    league = await make(server, ada, rounds=3)
    await league.enter(bo)
    options = {"permissions": ["notifications"], "service_workers": "allow", "size": PHONE}
    script = PUSH_MANAGER % json.dumps(phone.subscription)
    page = await visit(f"{server.url}/e/{league.code}", token=bo.token, script=script, **options)
    await expect(button(page, "Notify me on this device")).to_be_visible(timeout=60_000)
    assert await axe(page) == []
    await button(page, "Notify me on this device").click()
    await expect(page.get_by_text("This device will tell you.")).to_be_visible()

    await page.goto(f"{server.url}/notices")
    await page.get_by_role("switch", name="Results").click()

    async def turned_off():
        return (await server.get("/api/me/export", headers=bearer(bo))).json()["pushes"][0]["off"] == ["result"]

    await until(turned_off)
    assert await axe(page) == []
    now = server.now()
    seen = Notice("round", "seen", "learn", "events.roundOpen", now, now + 10**7, {"title": "In view", "n": 1})
    await Notices(server.hub).tell([bo.player], seen)

    async def called_off():
        return not await server.keys("*:push")

    await until(called_off)
    await page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    await league.do("close", round=1)
    await until(lambda: phone.posts)
    await settle(server, "push:*")
    (pushed,) = phone.shown

    session, registrations = await page.context.new_cdp_session(page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda it: registrations.extend(it["registrations"]))
    await session.send("ServiceWorker.enable")
    message = {"origin": server.url, "data": json.dumps({"web_push": 8030, "notification": pushed})}
    message["registrationId"] = (await until(lambda: registrations))[0]["registrationId"]

    async def shown():
        """Asking for the list while one is being shown can lose it."""
        await session.send("ServiceWorker.deliverPushMessage", message)
        return await page.evaluate(SHOWN)

    link = f"{server.url}/e/{league.code}"
    assert await until(shown) == [["Friday", "Round 2 is open", link]]
    assert await page.context.service_workers[0].evaluate(CLICK) == link
    await button(page, "Turn off on this device").click()
    await expect(button(page, "Notify me on this device")).to_be_visible()
    assert (await server.get("/api/me/export", headers=bearer(bo))).json()["pushes"] == []


@pytest.mark.slow
async def test_the_page_says_why_pushes_cannot_work(server, visit):
    plain = await visit(f"http://plain.test:{server.port}/notices")
    await expect(plain.get_by_text("This site has no HTTPS")).to_be_visible()
    iphone = await visit(f"{server.url}/notices", size=PHONE, script=IPHONE)
    await expect(iphone.get_by_text("only from the Home Screen")).to_be_visible()


@pytest.mark.slow
async def test_a_host_connects_a_chat_and_replaces_the_calendars_address(server, receiver, visit):
    ada = await server.client("Ada")
    club, receiver.answers = await found(server, ada), ["403 No"]
    page = await visit(f"{server.url}/c/{club.code}", token=ada.token, size=PHONE)
    await button(page, "Connect a chat").click()
    address = page.get_by_label("The channel’s webhook address")
    visit.allow("400.*/chat$")
    await address.fill("our channel")
    await address.press("Enter")
    await expect(page.get_by_role("alert").filter(has_text="That is not a webhook address")).to_be_visible()
    await page.get_by_text("Where do I find it?").click()
    assert await axe(page) == []
    await address.fill(f"http://{receiver.host}/services/T/B/only-we-know")
    await address.press("Enter")
    await expect(page.get_by_text("the service refused it, with code 403")).to_be_visible()
    await server.advance(5)
    await expect(page.get_by_text("Last posted")).to_be_visible()
    await expect(page.get_by_text("Connected to Slack.")).to_be_visible()

    await button(page, "Subscribe to the calendar").click()
    field = page.get_by_label("The calendar’s address")
    old = await field.input_value()
    assert await axe(page) == []
    await button(page, "Replace the address").click()
    await page.get_by_role("dialog", name="Replace the address").get_by_role("button", name="Replace").click()
    await expect(field).not_to_have_value(old)
    assert (await server.get((await field.input_value()).removeprefix(server.url))).status_code == 200
