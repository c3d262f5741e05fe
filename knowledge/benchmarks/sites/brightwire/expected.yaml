name: Brightwire Electrical
trades: [electrical]
time_zone: Europe/London
hours: Mon-Tue 8-5:30, Wed 8-12, 13:00-17:30, Thu 8-5:30, Fri 8-4
area: [Bristol, Portishead, Nailsea, Weston-super-Mare, Bradford on Avon, BS1, BS2, BS3, BS20]
call_out_fee: £60
services: [Full rewires, Consumer unit upgrades, EICR testing, EV chargers, Sockets & lighting, Fault finding]
answers:
  "Are you Part P registered?": Yes, and we notify building control for you.
  "Will my power be off all day?": Usually for under an hour. We always warn you first.
prices: {EICR: £150, Extra socket: £85, Call-out charge: £60}
