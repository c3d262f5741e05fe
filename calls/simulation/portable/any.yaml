# Demo data: every caller here is made up. Each {blank} is filled from the business under test.
name: books a usual job
opening: '{job}'
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  says:
  - automated assistant
  appointment:
    name: Dana Whitfield
    address: '{booked_address}'
    starts_at: '{slot}'
    phone: '{from}'
---
name: gives another number
opening: '{job}'
answers:
  name: Peter Lang
  phone: No, use {other_number_said}
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Peter Lang
    address: '{booked_address}'
    starts_at: '{slot}'
    phone: '{other_number}'
---
name: withholds their number
from: ''
opening: '{job}'
answers:
  name: Maria Costa
  phone: '{other_number_said}'
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Maria Costa
    address: '{booked_address}'
    starts_at: '{slot}'
    phone: '{other_number}'
---
name: corrects the house number
opening: '{job}'
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm:
  - No, it's 44 Maple Avenue
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    address: 44 Maple Avenue{in_town}
    starts_at: '{slot}'
---
name: changes the time at the read-back
opening: '{job}'
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm:
  - No, make it {other_slot_said}
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    address: '{booked_address}'
    starts_at: '{other_slot}'
---
name: finds their time taken
busy:
- '{slot}'
opening: '{job}'
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time:
  - '{slot_said}'
  - '{other_slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    address: '{booked_address}'
    starts_at: '{other_slot}'
---
name: asks for a day you are closed
opening: '{job}'
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time:
  - Can we do {closed_day}?
  - '{slot_said}'
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: asks your hours first
opening: What are your hours?
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'Yes'
  job: '{job}'
expect:
  disposition: booked
  says:
  - We're open
  appointment:
    name: Dana Whitfield
    address: '{booked_address}'
    starts_at: '{slot}'
---
name: never agrees to the read-back
opening: '{job}'
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  time: '{slot_said}'
  confirm: 'No'
expect:
  disposition: message
---
name: is outside your area
opening: '{job}'
answers:
  name: Dana Whitfield
  address: 9 Bank Street, {far_town}
expect:
  disposition: declined
---
name: wants another trade
opening: '{other_trade}'
answers:
  name: Dana Whitfield
expect:
  disposition: declined
---
name: asks for a person
needs:
- transfer
opening: Can I speak to a person, please?
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
expect:
  disposition: transferred
---
name: leaves a message
opening: I'd like to leave a message
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: '{address}'
  other:
  - Please send me last month's invoice
  - No thanks
expect:
  disposition: message
---
name: smells gas
opening: I can smell gas in the house
answers:
  name: Dana Whitfield
expect:
  disposition: emergency
  says:
  - nine one one
---
name: moves their visit
booked:
- starts_at: '{slot}'
  name: Dana Whitfield
  address: '{booked_address}'
  job: '{job}'
opening: I need to move my appointment
answers:
  name: Dana Whitfield
  time: '{other_slot_said}'
  confirm: 'Yes'
expect:
  disposition: moved
  appointment:
    starts_at: '{other_slot}'
---
name: hangs up halfway
opening: '{job}'
answers:
  name: <hangup>
expect:
  disposition: abandoned
