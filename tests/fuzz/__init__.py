OURS = ["ori", "tenants", "knowledge", "outreach", "calls", "referee"]
