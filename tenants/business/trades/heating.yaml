name: Heating and cooling
icon: mode_heat
weekdays: [0, 1, 2, 3, 4]
opens: "08:00"
closes: "18:00"
settings: {job_minutes: 90, start_every_minutes: 120, travel_minutes: 30, notice_hours: 2, horizon_days: 21}
services:
  - name: Furnaces
    keywords: [furnace, heat, heating, heater, no heat, cold air, blower, burner, igniter,
      pilot light, heat exchanger, short cycling]
  - name: Air conditioning
    keywords: [air conditioner, air conditioning, ac, central air, cooling, warm air, condenser,
      compressor, refrigerant, coil]
  - name: Heat pumps
    keywords: [heat pump, mini split, ductless, defrost]
  - name: Boilers and radiators
    keywords: [boiler, radiator, baseboard, radiant floor, hydronic, circulator]
  - name: Thermostats
    keywords: [thermostat, temperature, zone valve]
  - name: Ducts and air quality
    keywords: [duct, ductwork, vent, airflow, filter, humidifier, dehumidifier, air exchanger,
      ventilation]
  - name: Tune-ups
    keywords: [tune-up, annual service, maintenance, hvac, fireplace]
  - name: Furnace replacement
    examples: [I want a new furnace, We'd like our old furnace replaced]
    minutes: 60
    booking: estimate
  - name: Air conditioner replacement
    examples: [I want a new air conditioner, We'd like central air put in]
    minutes: 60
    booking: estimate
  - name: Heat pump installation
    examples: [I'd like a heat pump installed, We want to put in a ductless mini split]
    minutes: 60
    booking: estimate
  - name: Boiler replacement
    examples: [I want a new boiler, We'd like our old boiler replaced]
    minutes: 60
    booking: estimate
examples:
  - My furnace is making a rattling noise
  - The air conditioner is blowing warm air
  - I need a new thermostat put in
