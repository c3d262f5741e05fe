name: J. Okafor Plumbing & Gas
trades: [plumbing, heating]
time_zone: Europe/London
hours: Mon-Fri 8-5:30
area: [Horsforth, Headingley, Adel, Cookridge, Rawdon, Yeadon, LS6, LS16, LS18, LS19]
services: [Boiler repairs, Annual boiler services, Leaking taps, Blocked toilets, Radiator swaps,
  Full bathroom installations]
answers:
  "Do you take cards?": Yes, or bank transfer on the day.
prices: {First hour: £70, Each half hour after: £25, Boiler service: £85, Landlord certificate: £65}
