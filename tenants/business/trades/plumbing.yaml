name: Plumbing
icon: plumbing
weekdays: [0, 1, 2, 3, 4]
opens: "08:00"
closes: "17:00"
settings: {job_minutes: 60, start_every_minutes: 60, notice_hours: 2, horizon_days: 14}
services:
  - name: Leaks and pipes
    keywords: [leak, leaking, leaky, drip, dripping, pipe, piping, burst, frozen pipe, flood,
      flooding, puddle, water damage, water stain, valve, shut-off, water main, water line,
      water meter, water pressure, no water, water hammer, repipe]
  - name: Drains and sewers
    keywords: [drain, draining, clog, clogged, blocked, blockage, plugged, backed up, backing up,
      backup, overflow, overflowing, gurgling, sewer, sewage, snake, trap, camera inspection,
      backwater valve]
  - name: Toilets, sinks and showers
    keywords: [toilet, flush, bidet, urinal, sink, basin, vanity, tap, faucet, shower, shower head,
      bath, bathtub, tub, laundry tub, spigot, hose bib, fixture]
  - name: Water heaters
    keywords: [water heater, hot water, hot water tank, water tank, tankless, boiler, pilot light]
  - name: Sump pumps
    keywords: [sump, sump pump, ejector pump, wet basement, weeping tile]
  - name: Appliance hook-ups
    keywords: [dishwasher, washing machine, washer, garburator, garbage disposal, ice maker,
      water softener, water filter]
  - name: General plumbing
    keywords: [plumbing, plumber, rough-in, backflow]
  - name: Whole-house repiping
    examples: [I want the whole house repiped, We need all the old galvanized pipes replaced]
    booking: estimate
  - name: Sewer line replacement
    examples: [We need a new sewer line put in, I'd like the old clay sewer pipe dug up and replaced]
    booking: estimate
  - name: Water heater replacement
    examples: [I want a new water heater, We'd like to switch to a tankless water heater]
    booking: estimate
  - name: Bathroom renovation
    examples: [We're renovating our bathroom, I want to add a bathroom in the basement]
    booking: estimate
examples:
  - My kitchen sink is leaking
  - The upstairs toilet keeps running
  - The shower drain is clogged
