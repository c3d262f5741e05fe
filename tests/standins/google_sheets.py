"""Google's token endpoint and Sheets v4 `values.append`, on loopback."""

from tests.standins.google_calendar import GoogleCalendar, _error
from tests.standins.loopback import as_json


class GoogleSheets(GoogleCalendar):
    scope = "auth/spreadsheets"
    sheet_id = "1-leads_sheet"

    def __init__(self):
        super().__init__()
        self.rows = []

    def _serve(self, request):
        if request.path == "/token":
            return self._token(request)
        if not request.authorization or request.authorization.token not in self.tokens:
            return _error(401, "authError")
        if not request.path.startswith(f"/v4/spreadsheets/{self.sheet_id}/values/"):
            return _error(404, "notFound")
        option = request.args.get("valueInputOption")
        if option is None or not request.path.endswith(":append"):
            return _error(400, "badRequest")
        if self._script:
            return _error(*self._script.popleft()[1])
        for row in request.json["values"]:
            self.rows.append(row if option == "RAW" else [cell.lstrip("+=") for cell in row])
        return as_json({"spreadsheetId": self.sheet_id})
