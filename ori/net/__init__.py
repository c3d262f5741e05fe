"""HTTP in and out: guarded requests, limits on strangers, downloads and Twilio's client."""
