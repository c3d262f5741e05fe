name: Heating and cooling
icon: mode_heat
weekdays: [0, 1, 2, 3, 4]
opens: "08:00"
closes: "18:00"
settings: {job_minutes: 90, start_every_minutes: 120, travel_minutes: 30, notice_hours: 2, horizon_days: 21}
services:
  Furnaces: >-
    furnace, heat, heating, heater, no heat, cold air, blower, burner, igniter, pilot light,
    heat exchanger, short cycling
  Air conditioning: >-
    air conditioner, air conditioning, ac, central air, cooling, warm air, condenser, compressor,
    refrigerant, coil
  Heat pumps: heat pump, mini split, ductless, defrost
  Boilers and radiators: boiler, radiator, baseboard, radiant floor, hydronic, circulator
  Thermostats: thermostat, temperature, zone valve
  Ducts and air quality: >-
    duct, ductwork, vent, airflow, filter, humidifier, dehumidifier, air exchanger, ventilation
  Tune-ups: tune-up, annual service, maintenance, hvac, fireplace
examples:
  - My furnace is making a rattling noise
  - The air conditioner is blowing warm air
  - I need a new thermostat put in
