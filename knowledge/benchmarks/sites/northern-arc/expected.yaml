name: Northern Arc Electric
trades: [electrical]
time_zone: America/Edmonton
hours: Mon-Thu 7:30-4:30, Fri 7:30-12
area: [Red Deer, Blackfalds, Lacombe, Penhold, Sylvan Lake]
services: [Service Changes, Garage & Shop Wiring, Pot Lights, Aluminum Wiring Pigtailing, Yard Light Repair]
answers:
  "Do you pull the permit?": Yes, and its cost is in our quote.
  "Can I buy my own fixtures?": Yes, if they carry a CSA mark.
