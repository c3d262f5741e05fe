# Demo data: every caller here is made up.
name: corrects the street number
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["No, it's 44 Maple Avenue", "Yes"]
expect:
  disposition: booked
  appointment:
    address: "44 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: a yes with a correction is not a yes
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["Yes, but it's unit 4", "Yes"]
expect:
  disposition: booked
  appointment:
    address: "42 Maple Avenue, Unit 4, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the number alone
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["It's 44, not 42", "Yes"]
expect:
  disposition: booked
  appointment:
    address: "44 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the name by spelling it
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["No, it's Dayna, D-A-Y-N-A", "Yes"]
expect:
  disposition: booked
  appointment:
    name: Dayna Whitfield
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the time and keeps the day
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["Actually, make it two", "Yes"]
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T14:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the day and keeps the time
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["Can we do Thursday instead?", "Yes"]
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-04T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the job
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["No, it's the toilet, not the sink", "Yes"]
expect:
  disposition: booked
  appointment:
    job: it's the toilet
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the address while choosing a time
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: ["Sorry, it's 44 Maple Avenue", Tomorrow at ten]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    address: "44 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: asks which part is wrong
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: ["42 Maple Avenue, Toronto", 7 Birch Road]
  time: Tomorrow at ten
  confirm: ["No", "Yes"]
  other: [The address, No thanks]
expect:
  disposition: booked
  appointment:
    address: "7 Birch Road, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: corrects the address after booking
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
  other: ["Oh, it's unit 4", No thanks]
expect:
  disposition: booked
  appointment:
    address: "42 Maple Avenue, Unit 4, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [That's changed]
---
name: a yes over the read-back does not book
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["<interrupt> Yes", "<hangup>"]
expect:
  disposition: abandoned
  texts_to: ["+14165550142"]
  says: [Let me read it all back]
---
name: a murmur does not book
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: [Mm-hm, "<hangup>"]
expect:
  disposition: abandoned
  texts_to: ["+14165550142"]
---
name: a murmur does not derail
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: [Uh-huh, Dana Whitfield]
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: [Mm-hm, "Yes"]
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: never books on a no
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "No"
expect:
  disposition: message
  texts_to: ["+14165550101"]
---
name: a yes that echoes the time is a yes
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "This is Dana Whitfield at 42 Maple Avenue, Toronto. No hot water. The buzzer is 1234."
answers:
  phone: This number is fine
  time: Tomorrow at ten
  confirm: "Yes, Tuesday at ten"
expect:
  disposition: booked
  appointment:
    job: No hot water. The buzzer is 1234
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: changes the time just after booking
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "This is Dana Whitfield at 42 Maple Avenue, Toronto. My sink leaks. Tomorrow at ten?"
answers:
  phone: This number is fine
  confirm: "Yes"
  other: ["Actually, can we make it 11?", Thank you so much]
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T11:00:00-05:00"
  texts_say: ["11:00"]
---
name: cancels just after booking
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "This is Dana Whitfield at 42 Maple Avenue, Toronto. My sink leaks. Tomorrow at ten?"
answers:
  phone: This number is fine
  confirm: "Yes"
  other: ["Actually, cancel that", That's it]
expect:
  disposition: cancelled
  texts_say: [cancelled]
