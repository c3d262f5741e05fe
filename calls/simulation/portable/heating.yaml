# Demo data: every caller here is made up. Each {blank} is filled from the business under test.
name: 'heating: a noisy furnace'
opening: My furnace is making a rattling noise
answers:
  name: Alan Porter
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Alan Porter
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: 'heating: warm air from the air conditioner'
opening: The air conditioner is blowing warm air
answers:
  name: Rita Shah
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Rita Shah
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: 'heating: a new thermostat'
opening: I need a new thermostat put in
answers:
  name: Leo Martin
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Leo Martin
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: 'heating: no heat is booked when nobody can be reached'
transfer: unavailable
opening: We have no heat in the house
answers:
  name: Jill Turner
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  says:
  - urgent
  appointment:
    name: Jill Turner
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: 'heating: a carbon monoxide alarm'
opening: Our carbon monoxide alarm is going off
answers:
  name: Dana Whitfield
expect:
  disposition: emergency
  says:
  - nine one one
