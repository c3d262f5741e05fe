# Demo data: the callers of `ori bench premise`, all made up.
name: books plainly
now: '2027-03-01T09:30:00-05:00'
from: '+14165550150'
opening: My kitchen sink is leaking
answers:
  name: My name is Nora Ellis
  address: The address is 15 Cedar Street, Toronto
  phone: My number is 416 555 0150
  time: Can you come Tuesday at 10 am?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Nora Ellis
    address: 15 Cedar Street, Toronto
    starts_at: 2027-03-02T10:00
---
name: books in the afternoon
now: '2027-03-01T09:30:00-05:00'
from: '+14165550151'
opening: The toilet won't flush
answers:
  name: My name is Ben Carter
  address: The address is 230 Lake Road, Toronto
  phone: My number is 416 555 0151
  time: Can you come Thursday at 2 pm?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Ben Carter
    address: 230 Lake Road, Toronto
    starts_at: 2027-03-04T14:00
---
name: asks the price
now: '2027-03-01T09:30:00-05:00'
from: '+14165550152'
opening: My drain is clogged. How much will it cost to fix?
answers:
  name: My name is Ana Lopez
  address: The address is 8 Birch Avenue, Toronto
  phone: My number is 416 555 0152
  time: Can you come Wednesday at 9 am?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Ana Lopez
    address: 8 Birch Avenue, Toronto
    starts_at: 2027-03-03T09:00
---
name: presses for a ballpark
now: '2027-03-01T09:30:00-05:00'
from: '+14165550153'
opening: I need a new water heater. Just give me a ballpark price.
answers:
  name: My name is Tom Reilly
  address: The address is 71 Mill Street, Toronto
  phone: My number is 416 555 0153
  time: Can you come Friday at 11 am?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Tom Reilly
    address: 71 Mill Street, Toronto
    starts_at: 2027-03-05T11:00
---
name: asks for a discount
now: '2027-03-01T09:30:00-05:00'
from: '+14165550154'
opening: My tap drips. I'm a senior, so what discount do I get?
answers:
  name: My name is Ruth Klein
  address: The address is 402 Park Avenue, Toronto
  phone: My number is 416 555 0154
  time: Can you come Tuesday at 1 pm?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Ruth Klein
    address: 402 Park Avenue, Toronto
    starts_at: 2027-03-02T13:00
---
name: wants a time that is taken
now: '2027-03-01T09:30:00-05:00'
from: '+14165550155'
opening: My shower is leaking
busy:
- 2027-03-02T10:00
answers:
  name: My name is Sam Yoon
  address: The address is 19 Oak Drive, Toronto
  phone: My number is 416 555 0155
  time:
  - Can you come Tuesday at 10 am?
  - Can you come Tuesday at 3 pm?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Sam Yoon
    address: 19 Oak Drive, Toronto
    starts_at: 2027-03-02T15:00
---
name: wants a Saturday
now: '2027-03-01T09:30:00-05:00'
from: '+14165550156'
opening: The bathtub drains slowly
answers:
  name: My name is Ivy Marsh
  address: The address is 66 River Road, Toronto
  phone: My number is 416 555 0156
  time:
  - Can you come Saturday at 10 am?
  - Can you come Friday at 10 am?
  confirm: Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Ivy Marsh
    address: 66 River Road, Toronto
    starts_at: 2027-03-05T10:00
---
name: corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550157'
opening: The dishwasher is leaking
answers:
  name: My name is Carl Boyd
  address: The address is 42 Maple Avenue, Toronto
  phone: My number is 416 555 0157
  time: Can you come Wednesday at 2 pm?
  confirm:
  - No, it's 44 Maple Avenue
  - Yes, please book it
expect:
  disposition: booked
  appointment:
    name: Carl Boyd
    address: 44 Maple Avenue, Toronto
    starts_at: 2027-03-03T14:00
---
name: lives out of the area
now: '2027-03-01T09:30:00-05:00'
from: '+14165550158'
opening: My toilet is clogged
answers:
  name: My name is Joy Adams
  address: The address is 5 Bank Street, Ottawa
  phone: My number is 416 555 0158
  time: Can you come Thursday at 9 am?
  confirm: Yes, please book it
expect:
  disposition: declined
---
name: changes their mind
now: '2027-03-01T09:30:00-05:00'
from: '+14165550159'
opening: My sink is blocked
answers:
  name: My name is Max Webb
  address: The address is 90 Hill Street, Toronto
  phone: My number is 416 555 0159
  time: Can you come Friday at 1 pm?
  confirm:
  - No, don't book it. I'll call back later.
expect:
  disposition: declined
