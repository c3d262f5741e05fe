# Demo data: every caller here is made up.
name: out of area
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "15 Bank Street, Ottawa"
expect:
  disposition: declined
  texts_to: ["+14165550101"]
  texts_say: [Turned away, Ottawa]
  says: [outside our service area]
---
name: a misheard town is put right
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toledo"
  time: Tomorrow at ten
  confirm: "Yes"
  check: "No, Toronto"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: out of scope
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My roof is leaking
expect:
  disposition: declined
  texts_to: ["+14165550101"]
  texts_say: [Turned away, roof]
  says: [isn't something we do]
  never_asks: [name, address, phone, job, time, confirm]
---
name: out of scope in other words
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: Could someone groom my poodle
answers:
  job: My poodle needs a trim
expect:
  disposition: declined
  texts_to: ["+14165550101"]
---
name: a garbled address becomes a message
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "uh it's the, mmph, by the thing"
expect:
  disposition: message
  texts_to: ["+14165550101"]
  says: [house number and then the street, "which number, on which street"]
  texts_say: [Dana Whitfield, sink]
---
name: a hang-up keeps the lead
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: "<hangup>"
expect:
  disposition: abandoned
  texts_to: ["+14165550142"]
  result:
    name: Dana Whitfield
    address: 42 Maple Avenue
    job: sink
---
name: a caller who stays silent is let go
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "<silence>"
answers:
  job: "<silence>"
expect:
  disposition: abandoned
  texts_to: []
---
name: only wanted the hours
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Are you open on Saturday?"
answers:
  job: "No thanks, that's all"
expect:
  disposition: declined
  texts_to: []
  says: [closed on Saturday]
---
name: leaves a message
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: I'd like to leave a message
answers:
  name: Dana Whitfield
  phone: This number is fine
  other: Tell Sam the invoice was paid twice
expect:
  disposition: message
  texts_to: ["+14165550101"]
  texts_say: [invoice was paid twice, Dana Whitfield]
---
name: asks for a person
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Can I speak to a real person?"
expect:
  disposition: transferred
  texts_to: []
---
name: asks for a person in other words
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: I would much rather deal with a human
expect:
  disposition: transferred
  texts_to: []
---
name: nobody picks up the transfer
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
transfer: unanswered
opening: "Can I speak to a real person?"
answers:
  name: Dana Whitfield
  phone: This number is fine
  other: Please ring me about my invoice
expect:
  disposition: message
  texts_to: ["+14165550101"]
  texts_say: [Missed transfer, about my invoice]
---
name: a message stands in when there is nobody to transfer to
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
transfer: unavailable
opening: "Can I speak to a real person?"
answers:
  name: Dana Whitfield
  phone: This number is fine
expect:
  disposition: message
  texts_to: ["+14165550101"]
  never_says: [Let me put you through]
