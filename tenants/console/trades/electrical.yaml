name: Electrical
icon: electrical_services
weekdays: [0, 1, 2, 3, 4]
opens: "08:00"
closes: "17:00"
settings: {job_minutes: 90, start_every_minutes: 120, travel_minutes: 30, notice_hours: 3, horizon_days: 21}
services:
  Outlets and switches: outlet, socket, receptacle, plug, switch, light switch, dimmer, gfci
  Panels and breakers: >-
    panel, electrical panel, breaker, fuse, fuse box, tripping, circuit, power, no power,
    service upgrade, surge protector, meter base
  Lighting and fans: >-
    light, lighting, light fixture, pot light, chandelier, flicker, flickering, ceiling fan,
    exhaust fan
  Wiring: wire, wiring, rewire, knob and tube, aluminum wiring, grounding, doorbell, hot tub
  Chargers and generators: charger, ev charger, car charger, generator, transfer switch
  General electrical: electrician, electrical, electrical work, safety inspection
examples:
  - The breaker for my kitchen keeps tripping
  - Two outlets in the bedroom are dead
  - I need a ceiling fan put in
