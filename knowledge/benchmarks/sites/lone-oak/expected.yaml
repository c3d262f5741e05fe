name: Lone Oak Garage Doors
trades: []
time_zone: America/Chicago
hours: Mon-Fri 7am-7pm, Sat 9-3
area: [Georgetown, Pflugerville, Hutto, Leander, Liberty Hill]
call_out_fee: $49
services: [Broken Spring Replacement, Off-Track Doors, Openers & Remotes, New Door Sales, Annual Safety Tune-Up]
answers:
  "What's it cost to come out?": Our trip charge is $49, waived if we do the work.
  "Can I open the door with a broken spring?": Please don't. It can fall.
