import pytest

from tenants.scope import tenant_scope
from tests.knowledge.corpus import load

BRIDGE = (
    "The Aldwick bridge was opened in 1932. It was designed by Marta Olsen and carries two "
    "railways. The bridge is not open to cyclists at any hour."
)
VARGA = (
    "Ilona Varga wrote three books on the philosophy of mathematics. Varga argued that numbers "
    "exist outside the mind. Her last book was never finished."
)
FOR_TEA = "We followed nine hundred night workers for a year. Green tea improves sleep in adults."
AGAINST_TEA = "Our trial enrolled two hundred students. Green tea does not improve sleep in adults."


@pytest.fixture
def library(plumbing):
    with tenant_scope(plumbing):
        yield load(plumbing, "library", bridge=BRIDGE, varga=VARGA, tea=FOR_TEA, no_tea=AGAINST_TEA)
