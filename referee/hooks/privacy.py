from referee.models import Argument, Claim, Enquiry, Objection, Paper, Upload
from tenants.privacy import registry

registry.apart(
    "Private to their author, who downloads and deletes them. The business cannot see them.",
    Paper,
    Claim,
    Argument,
    Objection,
    Enquiry,
    Upload,
)
