name: Dave Pruitt Roofing
trades: []
# Its area code spans two time zones, so the owner has to choose.
hours: Mon-Fri 7:30-4
area: [Boise, Meridian, Nampa, Eagle, Garden City]
services: [Roof repairs, Complete re-roofs, Seamless gutters, Skylights, Chimney flashing, Ice dam removal]
answers:
  "How long does a new roof take?": Most houses take two days.
  "Will you deal with my insurance company?": Yes, we meet the adjuster on site.
  "Do you clean up afterwards?": We sweep the yard with a magnet for nails.
