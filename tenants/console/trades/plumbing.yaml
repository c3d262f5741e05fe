name: Plumbing
icon: plumbing
weekdays: [0, 1, 2, 3, 4]
opens: "08:00"
closes: "17:00"
settings: {job_minutes: 60, start_every_minutes: 60, notice_hours: 2, horizon_days: 14}
services:
  Leaks and pipes: >-
    leak, leaking, leaky, drip, dripping, pipe, piping, burst, frozen pipe, flood, flooding,
    puddle, water damage, water stain, valve, shut-off, water main, water line, water meter,
    water pressure, no water, water hammer, repipe
  Drains and sewers: >-
    drain, draining, clog, clogged, blocked, blockage, plugged, backed up, backing up, backup,
    overflow, overflowing, gurgling, sewer, sewage, snake, trap, camera inspection, backwater valve
  Toilets, sinks and showers: >-
    toilet, flush, bidet, urinal, sink, basin, vanity, tap, faucet, shower, shower head, bath,
    bathtub, tub, laundry tub, spigot, hose bib, fixture
  Water heaters: >-
    water heater, hot water, hot water tank, water tank, tankless, boiler, pilot light
  Sump pumps: sump, sump pump, ejector pump, wet basement, weeping tile
  Appliance hook-ups: >-
    dishwasher, washing machine, washer, garburator, garbage disposal, ice maker, water softener,
    water filter
  General plumbing: plumbing, plumber, rough-in, backflow
examples:
  - My kitchen sink is leaking
  - The upstairs toilet keeps running
  - The shower drain is clogged
