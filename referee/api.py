from tenants.api.routes import Area, Routes

router = Routes(Area.PAPERS)
