name: Lakeshore Plumbing & Heating
trades: [plumbing, heating]
time_zone: America/Toronto
hours: Mon-Fri 8-5, Sat 9-1
area: [Oakville, Burlington, Mississauga, Milton, Port Credit]
call_out_fee: $89
services: [Drain Cleaning, Water Heater Repair, Furnace Repair, Furnace Installation, Leak Detection,
  Toilet & Faucet Repair, Sump Pumps, Air Conditioning Repair]
answers:
  "Do you guarantee your work?": Yes. All labour is guaranteed for two years.
  "What payment methods do you accept?": We take Visa, Mastercard, debit and e-transfer.
  "Do you charge for estimates?": No. Estimates for new equipment are free.
prices: {Drain cleaning: $165 $215, Toilet repair: $140 $190, Furnace tune-up: $129 $159, Service call fee: $89}
