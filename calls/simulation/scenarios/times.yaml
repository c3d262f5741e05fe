# Demo data: every caller here is made up.
name: picks an offered slot by position
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: The first one
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-01T12:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: rules days out
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: ["Not today, and I can't do Tuesday", The first one]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-03T08:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: narrows a loose wish to a slot
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Thursday afternoon
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-04T12:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: reads a weekday within next week
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: [Some time next week, Wednesday at nine]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-10T09:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: offers the nearest slots when one is taken
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
busy: ["2027-03-02T10:00:00-05:00"]
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: [Tomorrow at ten, Eleven then]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T11:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [nine or eleven in the morning]
---
name: never swaps in a time that was not agreed
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
busy: ["2027-03-02T10:00:00-05:00"]
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: message
  texts_to: ["+14165550101"]
---
name: says when it is closed
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: [Saturday at ten, That works]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-08T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [closed on Saturday]
---
name: keeps its notice
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: [Today at ten, Noon then]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-01T12:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [sooner than we can get there]
---
name: keeps its horizon
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: [April 20th at ten, Tomorrow at ten]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [fourteen days ahead]
---
name: takes a message when nothing is open
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
busy:
- start: "2027-03-01T00:00"
  end: "2027-03-20T00:00"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
expect:
  disposition: message
  texts_to: ["+14165550101"]
  texts_say: [Dana Whitfield, 42 Maple Avenue]
  never_asks: [time, confirm]
---
name: books across the spring clock change
now: "2027-03-12T15:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Monday at eight
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-15T08:00:00-04:00"
  texts_to: ["+14165550101", "+14165550142"]
  texts_say: ["8:00"]
---
name: books across the autumn clock change
now: "2027-11-05T15:30:00-04:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Monday at eight
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-11-08T08:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  texts_say: ["8:00"]
---
name: reads tomorrow in the business's own zone
now: "2027-03-02T03:30:00+00:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
