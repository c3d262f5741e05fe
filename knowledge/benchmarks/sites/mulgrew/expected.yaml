name: Mulgrew Plumbing Co.
trades: [plumbing]
time_zone: America/Los_Angeles
hours: Mon-Sat 7-6
area: [Gresham, Troutdale, Happy Valley, Sandy]
services: [Toilets, Repiping, Water Filtration, Rooter Service, Sewer Repair, Water Heaters]
answers:
  "What Should You Do About a Burst Pipe?": Shut off the main valve, then call us.
