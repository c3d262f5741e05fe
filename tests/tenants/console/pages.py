"""A page's form, held open and sent as a browser would send it."""

from bs4 import BeautifulSoup


class OpenForm:
    def __init__(self, client, url, selector="#main form[method=post]"):
        self.client, self.selector = client, selector
        self._read(client.get(url, follow=True))

    def send(self, **changes):
        """The answer. If it is the form again, that is now what is open."""
        self.sent = self.url, self.data | changes
        response = self.client.post(*self.sent, follow=True)
        if not response.redirect_chain:
            self._read(response)
        return response

    def send_again(self):
        return self.client.post(*self.sent, follow=True)

    def _read(self, response):
        self.url, self.data = response.wsgi_request.get_full_path(), {}
        form = BeautifulSoup(response.text, "lxml").select_one(self.selector)
        for field in form.select("[name]:is(input, select, textarea)") if form else []:
            if field.name == "select":
                chosen = field.select("[selected]")
                shown = (
                    chosen if field.has_attr("multiple") else chosen or field.select("option")[:1]
                )
                values = [each["value"] for each in shown]
            elif field.get("type") in ("checkbox", "radio"):
                values = [field.get("value", "on")] if field.has_attr("checked") else []
            elif field.name == "textarea":
                values = [field.text.removeprefix("\n").replace("\n", "\r\n")]
            else:
                values = [] if field.get("type") in ("file", "submit") else [field.get("value", "")]
            self.data.setdefault(field["name"], []).extend(values)
