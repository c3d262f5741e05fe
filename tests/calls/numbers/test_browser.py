"""An owner connects a number and reads what comes to it, in Chromium, with the real workers."""

from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
import requests
from PIL import Image
from playwright.sync_api import expect

from calls.speech.voices import synthesise
from tests.browser import chromium, sign_in
from tests.outreach.inbound.test_attachments import PATH, encoded
from tests.standins.twilio_rest import TwilioRest
from tests.tenants.console.test_browser import PHONE, using
from tests.tenants.diary import CALLER

pytestmark = pytest.mark.slow

PUBLIC, BOUGHT, OWNED = "https://ori.example", "+14165550155", "+18885550100"
OWNER = """
tenant = Tenant.objects.get(slug="demo-plumbing")
tenant.number_set.all().delete()
user = User.objects.create_user("pat", password="a long password")
Membership.objects.create(tenant=tenant, user=user, role="owner")
result = tenant.voice
"""


@pytest.fixture
def account():
    with TwilioRest() as twilio:
        twilio.for_sale = [BOUGHT, "+14165550156", "+16475550155"]
        twilio.add_number(OWNED, friendly_name="Office", voice_url="https://crm.example/voice")
        twilio.products.add_service(OWNED, "+14165550199")
        yield twilio


def test_an_owner_buys_a_number_and_reads_what_comes_to_it(start_stack, account, tmp_path):
    stack = start_stack(TWILIO_API_URL=account.url, ORI_PUBLIC_URL=PUBLIC)
    voice = stack.evaluate(OWNER)
    stack.username, stack.password = "pat", "a long password"

    def text(body, *media, **fields):
        form = account.log_text(CALLER, BOUGHT, body, media=media) | fields
        signature = {"X-Twilio-Signature": account.sign(PUBLIC + PATH, form)}
        assert requests.post(stack.url + PATH, form, headers=signature).ok

    with chromium(viewport={"width": 1360, "height": 860}) as page:
        they = using(page, stack, tmp_path)

        def look(name):
            they.look(name)
            page.set_viewport_size(PHONE["viewport"])
            page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
            they.look(f"{name}-phone")
            page.set_viewport_size({"width": 1360, "height": 860})

        sign_in(page, stack, "/admin/settings/")
        page.get_by_role("link", name="Phone line Connect Twilio").click()
        page.get_by_label("Account SID").fill(account.account_sid)
        page.get_by_label("Auth Token").fill("a typo")
        they.press("Check and save")
        look("account")
        page.get_by_label("Auth Token").fill(account.auth_token)
        page.keyboard.press("Enter")
        page.get_by_label("Area code").fill("416")
        they.press("Find numbers")
        they.sees("+14165550156")
        look("offers")
        they.press(f"See the price: {BOUGHT}")
        they.sees("This costs money")
        look("price")
        page.get_by_role("button", name="Buy it for 1.15 USD a month").dblclick()
        they.sees(BOUGHT)
        page.goto(f"{stack.url}/admin/settings/phone-line/")
        they.press("Show the account's numbers")
        they.press(f"Choose: {OWNED}")
        they.sees("error 30032")
        look("changes")
        they.press("Make these changes")
        they.sees(f"Ori answers {OWNED}")
        look("connected")
        assert [each["phone_number"] for each in account.numbers] == [OWNED, BOUGHT]

        Image.radial_gradient("L").resize((900, 600)).save(photo := BytesIO(), "JPEG")
        said = encoded(synthesise("My kitchen sink is leaking.", voice, 16_000, True))
        text("", ("audio/ogg", said))
        text("", ("image/jpeg", photo.getvalue()))
        text("", Latitude="43.65", Longitude="-79.38", Address="42 Juniper Ave, Toronto, ON")
        [thread] = stack.rows("SELECT id FROM outreach_thread WHERE address = %s", CALLER)
        page.goto(f"{stack.url}/admin/outreach/thread/{thread['id']}/change/")
        they.sees("kitchen sink")
        they.sees("Thanks for the photo")
        expect(page.get_by_alt_text("A photo that they sent")).to_have_js_property(
            "naturalWidth", 900
        )
        page.locator("audio").evaluate("audio => audio.play()")
        look("thread")

    # A STOP whose webhook never came.
    then = datetime.now(UTC) - timedelta(minutes=5)
    account.log_text("+14165550143", BOUGHT, "STOP", at=then)
    stack.rows("UPDATE django_q_schedule SET next_run = now() WHERE func LIKE '%missed%'")
    stack.eventually("SELECT 1 FROM calls_bookmark WHERE line = %s", BOUGHT, count=2, seconds=150)
    stack.rows("UPDATE calls_bookmark SET begun_at = %s", then - timedelta(minutes=1))
    stack.rows("UPDATE django_q_schedule SET next_run = now() WHERE func LIKE '%missed%'")
    stack.eventually(
        "SELECT 1 FROM outreach_suppression WHERE number = '+14165550143'", seconds=150
    )
