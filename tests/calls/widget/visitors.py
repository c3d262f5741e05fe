"""A website's visitor, at the level of HTTP."""

from django.test import Client

SITE = "https://plumber.example"
ANSWERS = {
    "job": "The pipe under my kitchen sink is leaking.",
    "name": "Alan Porter",
    "phone": "416 555 0188",
    "address": "70 King Street, Toronto",
    "time": "The first one",
    "confirm": "Yes",
    "check": "Yes",
}


class Visitor:
    def __init__(self, widget, origin=SITE, address="198.51.100.7", client=None, **arrival):
        self.home = f"/embed/{widget.key}/"
        self.client = client or Client(REMOTE_ADDR=address, enforce_csrf_checks=True)
        self.entry = self.client.post(
            f"{self.home}enter/", arrival, "application/json", headers={"Origin": origin}
        )
        self.token = self.entry.json().get("token", "")

    def post(self, path, **body):
        return self.client.post(self.home + path, body, "application/json", headers=self.headers)

    def history(self):
        return self.client.get(f"{self.home}conversation/", headers=self.headers)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    def say(self, text):
        """The exchange that it led to."""
        response = self.post("say/", text=text)
        assert response.status_code == 200, response.content
        self.asking = response.json()["asking"]
        return response.json()["exchanges"][-1]

    def ask(self, exchange, text):
        return self.post(f"answers/{exchange['id']}/ask/", text=text).json()

    def book(self):
        said = [self.say("I'd like to book a visit")]
        while "You're booked" not in said[-1]["answer"]:
            assert len(said) < 12, said
            said.append(self.say(ANSWERS[self.asking]))
        return said
