"""The one conversation engine, shared by phone, browser, SMS, WhatsApp and the widget."""
