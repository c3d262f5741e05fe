# Demo data: every caller here is made up. Each {blank} is filled from the business under test.
name: 'electrical: a breaker that trips'
opening: The breaker for my kitchen keeps tripping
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
name: 'electrical: dead outlets'
opening: Two outlets in the bedroom are dead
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
name: 'electrical: a car charger'
opening: I'd like a charger for my car installed in the garage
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
name: 'electrical: no power is booked when nobody can be reached'
transfer: unavailable
opening: We have no power anywhere in the house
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
name: 'electrical: a sparking outlet'
opening: The outlet in the hall is sparking
answers:
  name: Dana Whitfield
expect:
  disposition: emergency
  says:
  - nine one one
