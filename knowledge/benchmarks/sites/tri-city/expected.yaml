name: Tri-City Lock & Safe
time_zone: America/New_York
hours: Mon-Fri 9-5:30, Sat 10-2
area: [Durham, Chapel Hill, Carrboro, Hillsborough, Morrisville, RTP]
call_out_fee: $55
services: [Home Lockouts, Car Key Fobs, Master Key Systems, Deadbolt Installation, Safe Combination Changes]
answers:
  "Do I need to show ID?": Yes, a photo ID with the address.
  "Can you make all my locks use one key?": Usually, if they are the same brand.
prices: {Trip fee: $55, "Rekey, per cylinder": $22, House lockout: $85}
