from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outreach.campaigns.drafters import write_drafts
from outreach.campaigns.hook import find_hook
from outreach.campaigns.picker import pick
from outreach.campaigns.profile import RATINGS, Profile
from outreach.models.prospects import TEMPLATES, Style
from tests.outreach.campaigns.launching import Scripted

OFFER = "We build websites."
ROOFER = Profile("Dana Okafor", "Birchline", about="Family-owned. We repair slate and cedar roofs.")


def drafts_for(profile, chat=None):
    return write_drafts(profile, find_hook(profile, None), OFFER, TEMPLATES, chat)


@pytest.mark.parametrize(
    ("about", "clause"),
    [
        ("Proudly serving Halifax since 1994.", "you've been in business since 1994"),
        ("We specialise in heritage windows.", "you specialize in heritage windows"),
        ("Open 24/7. A family business.", "you take calls around the clock"),
        ("We aren't open 24/7.", None),
        ("Formerly family-owned.", None),
        ("Prices have risen since 2020.", None),
        ("We are hiring a roofer.", "you're hiring"),
    ],
)
def test_the_hook_is_something_the_profile_asserts(about, clause):
    hook = find_hook(Profile(about=about), None)
    assert (hook and hook.clause) == clause


@given(
    rating=st.decimals("0", "3.99", places=2),
    reviews=st.none() | st.integers(0, 900),
    choice=st.integers(-1, 6),
)
def test_a_rating_under_four_is_never_used_or_shown_to_a_model(rating, reviews, choice):
    about = f"Rated {rating} stars. Read our great reviews today. {ROOFER.about}"
    chat = Scripted(Angle=[{"number": choice}])
    hook = find_hook(Profile(about=about, rating=rating, reviews=reviews), chat)

    assert not RATINGS.search(" ".join([hook.clause, *chat.prompts]))


def test_a_good_rating_is_quoted_exactly():
    hook = find_hook(Profile(rating=Decimal("4.00"), reviews=12), None)
    assert hook.clause == "you have 4 stars from 12 reviews"


def test_a_model_may_choose_a_quotation_but_none_with_a_link_or_a_price():
    profile = Profile(about=f"Visit offers.example for more. Repairs from $99 flat. {ROOFER.about}")
    chat = Scripted(Angle=[{"number": 2}])

    assert find_hook(profile, chat).clause == 'you say "We repair slate and cedar roofs"'
    assert "offers.example" not in chat.prompts[0] and "$99" not in chat.prompts[0]


@pytest.mark.parametrize(
    ("name", "greeted"),
    [
        ("Hélène Côté", "Hélène"),
        ("Okafor, Dana", "Dana"),
        ("Dr. Lee", "Dr. Lee"),
        ("Ace Roofing", ""),
    ],
)
def test_whom_to_greet(name, greeted):
    assert Profile(name).first_name == greeted


@pytest.mark.parametrize(
    "profile",
    [
        ROOFER,
        Profile("May Friday", rating=Decimal("4.8"), reviews=126),
        Profile(about="Est. 1987"),
        Profile(about="24 hour emergency service."),
        Profile(trade="HVAC Repair", city="100 Mile House"),
    ],
)
def test_with_no_model_three_different_drafts_pass_and_are_scored(profile):
    hook, drafts = find_hook(profile, None), drafts_for(profile)
    chosen = pick(drafts, hook, None)

    assert len({draft.text for draft in drafts}) == 3
    for draft in drafts:
        assert draft.problems == [] and hook.clause in draft.text and draft.reasons
        assert sum(draft.scores.values()) <= sum(chosen.scores.values())


@pytest.mark.parametrize(
    ("wording", "why"),
    [
        ("Hi {name}, I saw {fact}. Sites cost $99. A call?", "price"),
        ("Hi {name}, I saw {fact}. It's on the house. A call?", "cost_promise"),
        ("Hi {name}. {offer} A call?", "does not use the fact"),
        ("Hi {name}, I saw {fact}. Proud of your great reviews?", "rating"),
        ("Hi {owner}, I saw {fact}. A call?", "unfilled_slot"),
        ("Hi {name}, I saw {fact}. Reply CANCEL, or call?", "CANCEL"),
        ("Hi {name}, I saw {fact}. Your competitors all use us. A call?", "no source"),
        ("Hi {name}, I saw {fact} and your website is broken, so want a call?", "no source"),
    ],
)
def test_a_models_draft_that_fails_a_check_gives_way_to_the_template(wording, why):
    draft = drafts_for(ROOFER, Scripted(Wording=[{"text": wording}]))[0]

    assert draft.text == drafts_for(ROOFER)[0].text
    assert why in " ".join(draft.refused_because)


def test_a_models_sound_draft_competes_and_its_marks_are_kept():
    marks = [{"number": n, "score": s, "reason": "Short."} for n, s in [(1, 5), (2, 1), (3, 1)]]
    chat = Scripted(
        Wording=[{"text": "Hello {name}! Nice to see {fact}. {offer} Shall we talk?"}],
        Marks=[{"marks": marks}],
    )
    chosen = pick(drafts_for(ROOFER, chat), find_hook(ROOFER, None), chat)

    assert chosen.text.startswith("Hello Dana! Nice to see you're a family business. We build")
    assert (chosen.style, chosen.by_model, chosen.scores["model"]) == (Style.DIRECT, True, 10)
    assert chosen.reasons[-1] == "Model: Short."
