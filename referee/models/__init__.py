from referee.models.findings import Argument, Claim, Enquiry, Objection
from referee.models.papers import Paper
from referee.models.quotations import Quotation
from referee.models.uploads import Upload

__all__ = ["Argument", "Claim", "Enquiry", "Objection", "Paper", "Quotation", "Upload"]
