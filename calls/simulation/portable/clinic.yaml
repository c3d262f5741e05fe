# Demo data: every caller here is made up. Each {blank} is filled from the business under test.
name: 'clinic: a check-up'
opening: I'm due for my annual check-up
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
name: 'clinic: a refill'
opening: I need a prescription refill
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
name: 'clinic: a sore throat'
opening: I've had a sore throat since the weekend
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
name: 'clinic: help to stop smoking'
opening: I'd like to see the doctor about quitting smoking
answers:
  name: Jill Turner
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Jill Turner
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: 'clinic: chest pain'
opening: My husband has chest pain and he can't breathe
answers:
  name: Dana Whitfield
expect:
  disposition: emergency
  says:
  - nine one one
