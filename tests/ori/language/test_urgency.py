import pytest
from hypothesis import given
from hypothesis import strategies as st

from ori.language.urgency import Hazard, Urgency, hear_hazard, hear_urgency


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
    this furnace is a real headache|the drain smells bad|the toilet won't stop running"""


@pytest.mark.parametrize(("hazard", "said"), DANGERS)
def test_danger(hazard, said):
    assert (hear_urgency(said), hear_hazard(said)) == (Urgency.DANGER, hazard)


@pytest.mark.parametrize("said", rows(URGENT))
def test_urgent(said):
    assert hear_urgency(said) is Urgency.URGENT


@pytest.mark.parametrize("said", rows(ROUTINE))
def test_routine(said):
    assert hear_urgency(said) is Urgency.ROUTINE


@given(
    st.sampled_from(DANGERS), st.sampled_from(rows(ROUTINE)), st.sampled_from([". ", ", ", " but "])
)
def test_nothing_innocent_hides_a_danger(danger, innocent, pause):
    assert hear_urgency(innocent + pause + danger[1]) is Urgency.DANGER
    assert hear_urgency(danger[1] + pause + innocent) is Urgency.DANGER
