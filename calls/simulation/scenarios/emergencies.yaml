# Demo data: every caller here is made up.
name: gas
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: I smell gas in my basement
expect:
  disposition: emergency
  texts_to: ["+14165550101"]
  says: [out of the building, nine one one]
  texts_say: [DANGER, "+14165550142"]
  never_asks: [name, phone, address, job, time, confirm]
---
name: carbon monoxide halfway through
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  address: "Hold on, the carbon monoxide alarm just went off"
expect:
  disposition: emergency
  texts_to: ["+14165550101"]
  says: [nine one one]
  texts_say: [Dana Whitfield]
---
name: danger outranks a yes
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes, oh, there are sparks coming from the outlet"
expect:
  disposition: emergency
  texts_to: ["+14165550101"]
  never_says: [You're booked]
---
name: a gas stove is not a gas leak
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I need a tap replaced next to the gas stove, there's no gas smell"
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  job: The sink leaks under the cabinet
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  never_says: [nine one one]
---
name: an urgent call is put through
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: A pipe burst and the basement is flooding
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
expect:
  disposition: emergency
  texts_to: ["+14165550101"]
  texts_say: [URGENT, 42 Maple Avenue]
  result:
    transferred: "true"
---
name: an urgent call nobody picks up is booked
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
transfer: unanswered
opening: A pipe burst and the basement is flooding
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  job: The sink leaks under the cabinet
  time: As soon as possible
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-01T12:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  texts_say: [URGENT, Missed transfer]
---
name: the owner hears of an urgent caller who hangs up
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: A pipe burst and the basement is flooding
answers:
  name: "<hangup>"
expect:
  disposition: emergency
  texts_to: ["+14165550101"]
  texts_say: [URGENT, "+14165550142"]
