# Demo data: every caller here is made up.
name: books a leaking sink
now: "2027-03-01T09:30:00-05:00"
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
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [automated assistant, ten in the morning]
  texts_say: [42 Maple Avenue, Dana Whitfield]
---
name: learns the job from a vague opening
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Hi, I need a plumber"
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
    job: The sink leaks under the cabinet
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: takes everything in one breath
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Hi, this is Dana Whitfield at 42 Maple Avenue in Toronto, my toilet is clogged, can someone come tomorrow at ten? You can reach me on 416 555 0142."
answers:
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  never_asks: [name, address, phone, job, time]
---
name: takes the address along with the name
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: "Dana Whitfield, and I'm at forty two Maple Avenue in Toronto"
  phone: This number is fine
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  never_asks: [address]
---
name: asks for the missing house number and city
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: [It's on Maple Avenue, Forty two]
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: takes a spelled name
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: "Dana Whitfeld, that's W-H-I-T-F-I-E-L-D"
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: keeps a spoken number but never texts it
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: "No, use six four seven, five five five, oh one nine nine"
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    phone: "+16475550199"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: takes a number in pieces
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: ["No", Six four seven, Five five five, Zero one nine nine]
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    phone: "+16475550199"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: refuses a number that is a digit short
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: [647 555 019, 647 555 0199]
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    phone: "+16475550199"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [complete phone number]
---
name: takes a number from the keypad
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: "<keys 6475550199>"
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    phone: "+16475550199"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
---
name: tells a withheld caller that no text is coming
now: "2027-03-01T09:30:00-05:00"
from: anonymous
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: [This number is fine, 416 555 0188]
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    phone: "+14165550188"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101"]
  says: [can't see the number, can't send a text]
---
name: will not text a number it is told to
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: ["Can you text my husband instead?", "Yes"]
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [only text the number you're calling from]
---
name: answers the hours halfway
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: ["Wait, what are your hours?", "42 Maple Avenue, Toronto"]
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: ["Monday to Friday, eight in the morning to five in the evening"]
---
name: quotes no price
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: ["How much will it cost?", Tomorrow at ten]
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [can't quote prices]
  result:
    notes: How much
---
name: comes back from a silence
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: ["<silence>", Dana Whitfield]
  phone: This number is fine
  address: "42 Maple Avenue, Toronto"
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: ["Are you still there?"]
---
name: waits while the caller looks something up
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: Dana Whitfield
  phone: This number is fine
  address: ["Hang on, let me check", "42 Maple Avenue, Toronto"]
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  appointment:
    name: Dana Whitfield
    phone: "+14165550142"
    address: "42 Maple Avenue, Toronto"
    starts_at: "2027-03-02T10:00:00-05:00"
  texts_to: ["+14165550101", "+14165550142"]
  says: [Take your time]
---
name: answers from the business's FAQ and returns to the booking
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: My kitchen sink is leaking
answers:
  name: ["Do you guarantee your work?", Dana Whitfield]
  phone: This number is fine
  address: ["Does your van run on diesel?", "42 Maple Avenue, Toronto"]
  time: Tomorrow at ten
  confirm: "Yes"
expect:
  disposition: booked
  says: [warranty, "I don't know that"]
  result:
    notes: diesel
