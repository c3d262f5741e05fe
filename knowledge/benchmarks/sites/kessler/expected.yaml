name: Kessler Comfort Systems
trades: [heating]
time_zone: America/New_York
hours: Mon-Fri 7:30-6, Sat 8-12
area: [Columbus, Dublin, Westerville, Worthington, Hilliard, Grove City, Upper Arlington]
call_out_fee: $99
services: [Furnace Repair, Furnace Replacement, Boiler Service, AC Repair, New AC Systems, Mini-Splits,
  Air Purifiers & UV Lights]
answers:
  "How often should I change my filter?": Every one to three months.
  "What size furnace does my house need?": We run a load calculation at no charge.
  "My AC is frozen. What should I do?": Turn it off, leave the fan on and call us.
  "Do you service geothermal?": No, we do not.
prices: {Furnace Tune-Up: $79}
