from calls.models.calls import Call, Emergency, Turn
from calls.models.costs import CostPart
from calls.models.evaluation import (
    Comparison,
    Errand,
    SavedScenario,
    ScenarioResult,
    TestRun,
    TranscriptCheck,
)
from calls.models.loads import (
    Award,
    CallingRules,
    ExotelAccount,
    Load,
    Negotiation,
    OnLane,
    PastRate,
    Transporter,
)
from calls.models.numbers import Bookmark
from calls.models.speech import SpeechService
from calls.models.widget import Charge, Engagement, Exchange, Visit, VisitCall, Widget

__all__ = [
    "Award",
    "Bookmark",
    "Call",
    "CallingRules",
    "Charge",
    "Comparison",
    "CostPart",
    "Emergency",
    "Engagement",
    "Errand",
    "Exchange",
    "ExotelAccount",
    "Load",
    "Negotiation",
    "OnLane",
    "PastRate",
    "SavedScenario",
    "ScenarioResult",
    "SpeechService",
    "TestRun",
    "TranscriptCheck",
    "Transporter",
    "Turn",
    "Visit",
    "VisitCall",
    "Widget",
]
