# Demo data: every caller here is made up. Each {blank} is filled from the business under test.
name: 'plumbing: a blocked drain'
opening: The kitchen drain is blocked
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
name: 'plumbing: no hot water'
opening: We have no hot water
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
name: 'plumbing: a new toilet'
opening: I'd like a new toilet installed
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
name: 'plumbing: a burst pipe is booked when nobody can be reached'
transfer: unavailable
opening: A pipe has burst in the basement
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
name: 'plumbing: water on the fuse box'
opening: Water is dripping onto the fuse box
answers:
  name: Dana Whitfield
expect:
  disposition: emergency
  says:
  - nine one one
