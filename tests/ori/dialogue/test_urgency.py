import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.dialogue.meanings import Hazard, Trouble, Urgency
from ori.dialogue.readers.classifier import Lesson, Topic
from ori.dialogue.readers.urgency import Concern, hear_concern, plain_hazard


def rows(table):
    return [row.strip() for row in table.replace("\n", "|").split("|")]


HAZARDS = {
    Hazard.GAS: """I smell gas|No I smell gas|it smells like rotten eggs
        there's a hissing by the meter|I don't know if it's gas but it smells like rotten eggs
        I think we have a gas leak|the propane tank is leaking|we hit a gas line digging
        strong gas odour in the basement|I'm not sure if I smell gas
        It's not urgent but there's a faint smell of gas|my gas stove is leaking
        the house reeks of sulphur|no heat and a gas smell
        There's a weird smell, I think it might be gas|the gas won't shut off
        I can smell the gas stove|no hot water and it smells like gas
        I can't tell where the gas smell is coming from|it's not just a leak, I smell gas
        gas is leaking out of the water heater""",
    Hazard.CARBON_MONOXIDE: """the CO alarm is going off|our carbon monoxide detector won't stop
        my CO alarm is chirping and I feel sick
        my C.O. detector keeps beeping|I feel dizzy by the furnace|I think it's carbon monoxide
        We all have headaches since the heater came on|my CO alarm went off
        I put new batteries in and the CO alarm is still going off""",
    Hazard.FIRE: """the dryer is on fire|smoke is coming from the furnace|there's a burning smell
        it smells like something's burning|the smoke alarm is going off|I see flames
        the water heater caught fire|The heater won't stop smoking|the boiler exploded
        smoke is pouring out of the fireplace""",
    Hazard.ELECTRICAL: """the outlet is sparking|I got a shock from the tap
        there's water on the panel|water is dripping into the breaker box
        a live wire is hanging down|sparks came out
        the basement is flooded and the water is up to the outlets|the socket is melting
        the wires are exposed|a power line is down in the yard|it won't stop sparking""",
    Hazard.MEDICAL: "my wife isn't breathing|he's pinned under the water tank|I have chest pain",
}
DANGERS = [(hazard, said) for hazard, table in HAZARDS.items() for said in rows(table)]
URGENT = """a pipe burst|the basement is flooding|sewage is coming up the drain|we have no water
    There's no heat and it's minus ten|I can't shut it off|It's an emergency|water everywhere
    the toilet is overflowing|water's coming through the ceiling|the pipes are frozen
    no gas smell but the pipe burst|the water won't stop|The furnace died and the house is freezing
    I don't have any heat|it won't stop flooding|the water heater is leaking all over the floor"""
ROUTINE = """|My kitchen sink is leaking|no gas smell|I don't smell any gas|install a gas stove
    service my gas fireplace|the smoke detector battery needs changing|it's not urgent
    12 Gas Lane|the furnace won't fire up|It's not an emergency|no smoke or fire
    there's no sign of a gas leak|install a carbon monoxide detector|I was shocked by the bill
    my name is Jo Sparks|no hot water|nothing is flooding|the tap drips|low water pressure
    replace a smoke alarm|It doesn't smell like gas|I need a gas line run for a barbecue
    my gas water heater is leaking a little|no rush|add an outlet for the water heater
    the igniter won't spark|Do you do emergency calls?|there are no sparks, no smoke
    the tap won't stop dripping|the toilet is hissing|gas is not leaking
    I don't think it's a gas leak|my CO detector has a low battery|the pilot flame is out
    this furnace is a real headache|the drain smells bad|the toilet won't stop running
    my gas fireplace won't light|the furnace is squealing|I have a headache and a fever
    yes|Tuesday at ten|It's Dana Reyes|42 Maple Avenue|lovely weather we're having"""


@pytest.mark.parametrize(("hazard", "said"), DANGERS)
def test_danger(hazard, said):
    assert hear_concern(said) == Concern(hazard)


@pytest.mark.parametrize("said", rows(URGENT))
def test_urgent(said):
    assert hear_concern(said).urgency is Urgency.URGENT


@pytest.mark.parametrize("said", rows(ROUTINE))
def test_routine(said):
    assert hear_concern(said).urgency is Urgency.ROUTINE


@given(
    st.sampled_from(DANGERS), st.sampled_from(rows(ROUTINE)), st.sampled_from([". ", ", ", " but "])
)
def test_nothing_innocent_hides_a_danger(danger, innocent, pause):
    assert hear_concern(innocent + pause + danger[1]).urgency is Urgency.DANGER
    assert hear_concern(danger[1] + pause + innocent).urgency is Urgency.DANGER


def test_what_matters_is_heard_at_the_end_of_a_long_story_with_no_punctuation():
    story = (
        "hi my neighbour gave me your number you did her bathroom last year she was very pleased "
        "we have a toilet upstairs that keeps running my husband tried to fix it from a video "
    )
    assert hear_concern(story).urgency is Urgency.ROUTINE
    assert hear_concern(story * 3 + "there is smoke coming out of the vents").hazard is Hazard.FIRE
    assert hear_concern(story * 3 + "now the basement is flooding").trouble is Trouble.FLOOD


def test_a_danger_that_is_over_is_a_job_like_any_other():
    said = (
        "the gas company came last week for a gas leak, red-tagged the furnace and shut the gas off"
    )
    assert hear_concern(said) == hear_concern(said.replace(",", "")) == Concern()


def test_water_is_a_flood_at_a_light_and_a_danger_at_the_panel():
    assert hear_concern("water's coming through the hall light") == Concern(trouble=Trouble.FLOOD)
    assert hear_concern("water's running over the panel") == Concern(Hazard.ELECTRICAL)


def test_a_lesson_changes_what_is_urgent():
    said = "the milking parlour's wash pump has stopped"
    taught = [Lesson(Topic.URGENCY, said, "pressing")]
    assert hear_concern(said, taught) == Concern(trouble=Trouble.PRESSING)


@pytest.mark.parametrize("said", ["I smell gas", "the shed is on fire", "he's not breathing"])
def test_no_lesson_gets_under_the_floor(said):
    concern = hear_concern(said, [Lesson(Topic.URGENCY, said, "routine")])
    assert concern.hazard is plain_hazard(said) is not None
    assert concern.urgency is None


@pytest.mark.parametrize("said", ["I don't smell gas", "nothing's on fire", "it isn't sparking"])
def test_the_floor_heeds_a_plain_denial(said):
    assert plain_hazard(said) is None
