name: Electrical
icon: electrical_services
weekdays: [0, 1, 2, 3, 4]
opens: "08:00"
closes: "17:00"
settings: {job_minutes: 90, start_every_minutes: 120, travel_minutes: 30, notice_hours: 3, horizon_days: 21}
services:
  - name: Outlets and switches
    keywords: [outlet, socket, receptacle, plug, switch, light switch, dimmer, gfci]
  - name: Panels and breakers
    keywords: [panel, electrical panel, breaker, fuse, fuse box, tripping, circuit, power, no power,
      service upgrade, surge protector, meter base]
  - name: Lighting and fans
    keywords: [light, lighting, light fixture, pot light, chandelier, flicker, flickering,
      ceiling fan, exhaust fan]
  - name: Wiring
    keywords: [wire, wiring, rewire, knob and tube, aluminum wiring, grounding, doorbell, hot tub]
  - name: Chargers and generators
    keywords: [charger, ev charger, car charger, generator, transfer switch]
  - name: General electrical
    keywords: [electrician, electrical, electrical work, safety inspection]
  - name: Panel upgrade
    examples: [I want to upgrade my panel to 200 amps, We'd like the old fuse box replaced with a new panel]
    minutes: 60
    booking: estimate
  - name: House rewiring
    examples: [I want the whole house rewired, We need the knob and tube wiring replaced]
    minutes: 60
    booking: estimate
  - name: Generator installation
    examples: [I'd like a standby generator installed, We want a new backup generator for the house]
    minutes: 60
    booking: estimate
examples:
  - The breaker for my kitchen keeps tripping
  - Two outlets in the bedroom are dead
  - I need a ceiling fan put in
