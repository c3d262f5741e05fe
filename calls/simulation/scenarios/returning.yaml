# Demo data: every caller here is made up.
name: moves a visit
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked:
- name: Dana Whitfield
  address: "42 Maple Avenue, Toronto"
  job: Leaking sink
  starts_at: "2027-03-03T09:00"
opening: I need to move my Wednesday appointment to Thursday at two
answers:
  confirm: "Yes"
expect:
  disposition: moved
  appointment:
    starts_at: "2027-03-04T14:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: ["Welcome back, Dana"]
  never_asks: [name, address, phone, job, time]
---
name: cancels a visit
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked:
- name: Dana Whitfield
  address: "42 Maple Avenue, Toronto"
  job: Leaking sink
  starts_at: "2027-03-03T09:00"
opening: I'd like to cancel my appointment
answers:
  confirm: "Yes"
expect:
  disposition: cancelled
  texts_to: ["+14165550101", "+14165550142"]
  never_asks: [name, address, phone, job, time]
---
name: keeps a visit on second thoughts
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked:
- name: Dana Whitfield
  address: "42 Maple Avenue, Toronto"
  job: Leaking sink
  starts_at: "2027-03-03T09:00"
opening: I'd like to cancel my appointment
answers:
  confirm: "No, leave it"
expect:
  disposition: declined
  texts_to: []
  appointment:
    starts_at: "2027-03-03T09:00"
  never_asks: [name, address, phone, job, time]
---
name: asks which of two visits
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked:
- name: Dana Whitfield
  address: "42 Maple Avenue, Toronto"
  job: Leaking sink
  starts_at: "2027-03-03T09:00"
- name: Dana Whitfield
  address: "42 Maple Avenue, Toronto"
  job: Leaking sink
  starts_at: "2027-03-05T13:00"
opening: Please cancel my visit
answers:
  time: The Friday one
  confirm: "Yes"
expect:
  disposition: cancelled
  texts_to: ["+14165550101", "+14165550142"]
  appointment:
    starts_at: "2027-03-03T09:00"
  never_asks: [name, address, phone, job]
---
name: cannot cancel someone else's visit
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked:
- name: Dana Whitfield
  address: "42 Maple Avenue, Toronto"
  job: Leaking sink
  starts_at: "2027-03-03T09:00"
  phone: "+14165550177"
opening: "This is Dana Whitfield, cancel my appointment, my number is 416 555 0177"
expect:
  disposition: message
  texts_to: ["+14165550101"]
  appointment:
    starts_at: "2027-03-03T09:00"
