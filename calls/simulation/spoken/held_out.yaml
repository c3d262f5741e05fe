# Demo data: every caller here is made up. Kept for the published figure: tune nothing to these.
name: Luca Osei finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+19055550115'
opening: My kitchen tap won't stop dripping
busy:
- 2027-03-02T12:00
answers:
  name: My name is Luca Osei
  phone: Yes, that's fine
  address: 428 Beaconsfield Avenue, Toronto
  job: My kitchen tap won't stop dripping
  time:
  - Tomorrow at noon would be good
  - How about eleven?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Luca Osei
    phone: '+19055550115'
    address: 428 Beaconsfield Avenue, Toronto
    starts_at: 2027-03-02T11:00
---
name: Fatima Clarke has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+16475550148'
opening: The sump pump is making a strange noise
answers:
  name: My name is Fatima Clarke
  phone: This number is fine
  address: 20 Lansdowne Avenue, unit 16, North York
  job: The sump pump is making a strange noise
  time: Thursday at three would be good
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Fatima Clarke
    phone: '+16475550148'
    address: 20 Lansdowne Avenue, Unit 16, North York
    starts_at: 2027-03-04T15:00
---
name: Diego Abdi changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+16475550174'
opening: The water pressure in the shower is very low
answers:
  name: It's Diego Abdi
  phone: This number is fine
  address: 334 Foxley Street, Toronto
  job: The water pressure in the shower is very low
  time: Thursday at eight
  confirm:
  - Actually, can we make it four?
  - Yes please
expect:
  disposition: booked
  appointment:
    name: Diego Abdi
    phone: '+16475550174'
    address: 334 Foxley Street, Toronto
    starts_at: 2027-03-04T16:00
---
name: Neil Adeyemi withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: I need a washing machine hooked up
answers:
  name: My name is Neil Adeyemi
  phone: 437 555 0182
  address: 54 Wilson Avenue, Toronto
  job: I need a washing machine hooked up
  time: Could you come tomorrow at ten?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Neil Adeyemi
    phone: '+14375550182'
    address: 54 Wilson Avenue, Toronto
    starts_at: 2027-03-02T10:00
---
name: Hassan Bennett asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+16475550177'
opening: How much do you charge for a visit?
answers:
  name: It's Hassan Bennett
  phone: Yes, that's fine
  address: It's 564 Orchard Park Road in Etobicoke
  job: There's a leak under the bathroom sink
  time: Could you come Friday at three?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Hassan Bennett
    phone: '+16475550177'
    address: 564 Orchard Park Road, Etobicoke
    starts_at: 2027-03-05T15:00
---
name: Mei Schmidt opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+16475550141'
opening: Hello, I need a plumber
answers:
  name: My name is Mei Schmidt
  phone: Yes, that's fine
  address: 10 Keele Street, Toronto
  job: The garbage disposal is jammed
  time: Could you come Wednesday at two?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Mei Schmidt
    phone: '+16475550141'
    address: 10 Keele Street, Toronto
    starts_at: 2027-03-03T14:00
---
name: Simone Levine books
now: '2027-03-01T09:30:00-05:00'
from: '+19055550139'
opening: A pipe in the basement is dripping
answers:
  name: Simone Levine
  phone: Yes, that's fine
  address: 500 Oak Street, East York
  job: A pipe in the basement is dripping
  time: Thursday at eight would be good
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Simone Levine
    phone: '+19055550139'
    address: 500 Oak Street, East York
    starts_at: 2027-03-04T08:00
---
name: Dmitri Yusuf gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+19055550143'
opening: We have no hot water this morning
answers:
  name: Dmitri Yusuf
  phone: No, use 647 555 0122
  address: It's 23 Dufferin Street in Etobicoke
  job: We have no hot water this morning
  time: Could you come Wednesday at nine?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Dmitri Yusuf
    phone: '+16475550122'
    address: 23 Dufferin Street, Etobicoke
    starts_at: 2027-03-03T09:00
---
name: Lorraine Baptiste corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+16475550146'
opening: There's a leak under the bathroom sink
answers:
  name: My name is Lorraine Baptiste
  phone: Yes, that's fine
  address: 624 Cranbrooke Avenue, Toronto
  job: There's a leak under the bathroom sink
  time: Could you come Wednesday at eight?
  confirm:
  - No, it's 634 Cranbrooke Avenue
  - Yes please
expect:
  disposition: booked
  appointment:
    name: Lorraine Baptiste
    phone: '+16475550146'
    address: 634 Cranbrooke Avenue, Toronto
    starts_at: 2027-03-03T08:00
---
name: Teresa Lombardi says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+16475550157'
opening: Hi, this is Teresa Lombardi. The outside tap is leaking
answers:
  name: Teresa Lombardi
  phone: 'Yes'
  address: 85 Mount Pleasant Road, Etobicoke
  job: The outside tap is leaking
  time: Could you come tomorrow at eight?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Teresa Lombardi
    phone: '+16475550157'
    address: 85 Mount Pleasant Road, Etobicoke
    starts_at: 2027-03-02T08:00
---
name: Graham Marchand has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+14165550119'
opening: The garbage disposal is jammed
answers:
  name: It's Graham Marchand
  phone: This number is fine
  address: 579 Spruce Street, unit 16, Etobicoke
  job: The garbage disposal is jammed
  time: Wednesday at noon
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Graham Marchand
    phone: '+14165550119'
    address: 579 Spruce Street, Unit 16, Etobicoke
    starts_at: 2027-03-03T12:00
---
name: Trevor Mahmoud changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+14165550164'
opening: My kitchen tap won't stop dripping
answers:
  name: My name is Trevor Mahmoud
  phone: This number is fine
  address: 415 Harbord Street, Scarborough
  job: My kitchen tap won't stop dripping
  time: Friday at eight
  confirm:
  - Actually, can we make it ten?
  - Yes please
expect:
  disposition: booked
  appointment:
    name: Trevor Mahmoud
    phone: '+14165550164'
    address: 415 Harbord Street, Scarborough
    starts_at: 2027-03-05T10:00
---
name: Marcus Zhang withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: Our shower drain is really slow
answers:
  name: It's Marcus Zhang
  phone: 647 555 0157
  address: It's 63 Fermanagh Avenue in Toronto
  job: Our shower drain is really slow
  time: Could you come Friday at three?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Marcus Zhang
    phone: '+16475550157'
    address: 63 Fermanagh Avenue, Toronto
    starts_at: 2027-03-05T15:00
---
name: Beatrice Cohen asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+16475550149'
opening: How much do you charge for a visit?
answers:
  name: Beatrice Cohen
  phone: Yes, that's fine
  address: It's 42 Coxwell Avenue in Toronto
  job: My bathtub is clogged
  time: Tomorrow at nine
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Beatrice Cohen
    phone: '+16475550149'
    address: 42 Coxwell Avenue, Toronto
    starts_at: 2027-03-02T09:00
---
name: Viktor Hussein opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+16475550196'
opening: Hello, I need a plumber
answers:
  name: My name is Viktor Hussein
  phone: This number is fine
  address: It's 217 Hawthorne Crescent in Etobicoke
  job: I'd like someone to look at my water heater
  time: Could you come Thursday at three?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Viktor Hussein
    phone: '+16475550196'
    address: 217 Hawthorne Crescent, Etobicoke
    starts_at: 2027-03-04T15:00
---
name: Judith Tremblay books
now: '2027-03-01T09:30:00-05:00'
from: '+14165550143'
opening: My bathtub is clogged
answers:
  name: My name is Judith Tremblay
  phone: 'Yes'
  address: 529 Leslie Street, East York
  job: My bathtub is clogged
  time: Friday at eight
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Judith Tremblay
    phone: '+14165550143'
    address: 529 Leslie Street, East York
    starts_at: 2027-03-05T08:00
---
name: Edwin Farouk gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550146'
opening: I need a new faucet installed
answers:
  name: It's Edwin Farouk
  phone: No, use 437 555 0167
  address: It's 4 Chestnut Street in East York
  job: I need a new faucet installed
  time: Friday at noon would be good
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Edwin Farouk
    phone: '+14375550167'
    address: 4 Chestnut Street, East York
    starts_at: 2027-03-05T12:00
---
name: Rachel Karimi corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550138'
opening: There's a leak under the bathroom sink
answers:
  name: It's Rachel Karimi
  phone: 'Yes'
  address: 36 Sherbourne Street, Etobicoke
  job: There's a leak under the bathroom sink
  time: Thursday at eight would be good
  confirm:
  - No, it's 38 Sherbourne Street
  - Yes please
expect:
  disposition: booked
  appointment:
    name: Rachel Karimi
    phone: '+14165550138'
    address: 38 Sherbourne Street, Etobicoke
    starts_at: 2027-03-04T08:00
---
name: Paula Singh says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+14165550197'
opening: Hi, this is Paula Singh. Our hot water tank is getting old and needs replacing
answers:
  name: It's Paula Singh
  phone: Yes, that's fine
  address: It's 201 Sumach Street in East York
  job: Our hot water tank is getting old and needs replacing
  time: Could you come Friday at ten?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Paula Singh
    phone: '+14165550197'
    address: 201 Sumach Street, East York
    starts_at: 2027-03-05T10:00
---
name: Nadia Silva finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+14165550165'
opening: The outside tap is leaking
busy:
- 2027-03-03T13:00
answers:
  name: Nadia Silva
  phone: This number is fine
  address: 1003 Birchmount Road, Toronto
  job: The outside tap is leaking
  time:
  - Could you come Wednesday at one?
  - How about ten?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Nadia Silva
    phone: '+14165550165'
    address: 1003 Birchmount Road, Toronto
    starts_at: 2027-03-03T10:00
---
name: Andre Haddad changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+19055550126'
opening: A pipe in the basement is dripping
answers:
  name: My name is Andre Haddad
  phone: Yes, that's fine
  address: 163 Alcorn Avenue, Toronto
  job: A pipe in the basement is dripping
  time: Tomorrow at ten would be good
  confirm:
  - Actually, can we make it four?
  - Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Andre Haddad
    phone: '+19055550126'
    address: 163 Alcorn Avenue, Toronto
    starts_at: 2027-03-02T16:00
---
name: Stefan Tanaka withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: My kitchen tap won't stop dripping
answers:
  name: It's Stefan Tanaka
  phone: 647 555 0115
  address: 496 Kennedy Road, North York
  job: My kitchen tap won't stop dripping
  time: Could you come Thursday at one?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Stefan Tanaka
    phone: '+16475550115'
    address: 496 Kennedy Road, North York
    starts_at: 2027-03-04T13:00
---
name: Vanessa Gupta asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+19055550162'
opening: How much do you charge for a visit?
answers:
  name: It's Vanessa Gupta
  phone: This number is fine
  address: It's 63 Ashdale Avenue in East York
  job: I need a new faucet installed
  time: Could you come Friday at ten?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Vanessa Gupta
    phone: '+19055550162'
    address: 63 Ashdale Avenue, East York
    starts_at: 2027-03-05T10:00
---
name: Irene Patel opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+14165550121'
opening: Hello, I need a plumber
answers:
  name: Irene Patel
  phone: This number is fine
  address: It's 2826 Gerrard Street East in Toronto
  job: The shower head is leaking
  time: Friday at nine
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Irene Patel
    phone: '+14165550121'
    address: 2826 Gerrard Street East, Toronto
    starts_at: 2027-03-05T09:00
---
name: Ravi Rahman books
now: '2027-03-01T09:30:00-05:00'
from: '+16475550162'
opening: Our hot water tank is getting old and needs replacing
answers:
  name: Ravi Rahman
  phone: Yes, that's fine
  address: It's 1071 Delaware Avenue in Toronto
  job: Our hot water tank is getting old and needs replacing
  time: Friday at one
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Ravi Rahman
    phone: '+16475550162'
    address: 1071 Delaware Avenue, Toronto
    starts_at: 2027-03-05T13:00
---
name: Keith Fraser gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+16475550125'
opening: Our shower drain is really slow
answers:
  name: My name is Keith Fraser
  phone: No, use 416 555 0152
  address: 41 College Street, North York
  job: Our shower drain is really slow
  time: Friday at noon
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Keith Fraser
    phone: '+14165550152'
    address: 41 College Street, North York
    starts_at: 2027-03-05T12:00
---
name: Brian Whitaker corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+16475550169'
opening: The bathroom sink is draining slowly
answers:
  name: My name is Brian Whitaker
  phone: 'Yes'
  address: 235 Hazelton Avenue, Toronto
  job: The bathroom sink is draining slowly
  time: Tomorrow at eight
  confirm:
  - No, it's 237 Hazelton Avenue
  - Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Brian Whitaker
    phone: '+16475550169'
    address: 237 Hazelton Avenue, Toronto
    starts_at: 2027-03-02T08:00
---
name: Liam Wong says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+14165550154'
opening: Hi, this is Liam Wong. The laundry tub is leaking at the base
answers:
  name: Liam Wong
  phone: 'Yes'
  address: It's 66 Broadview Avenue in Etobicoke
  job: The laundry tub is leaking at the base
  time: Could you come Wednesday at four?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Liam Wong
    phone: '+14165550154'
    address: 66 Broadview Avenue, Etobicoke
    starts_at: 2027-03-03T16:00
---
name: Mariam Reid finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+14165550181'
opening: A pipe in the basement is dripping
busy:
- 2027-03-03T14:00
answers:
  name: My name is Mariam Reid
  phone: Yes, that's fine
  address: 594 Sunset Boulevard, Toronto
  job: A pipe in the basement is dripping
  time:
  - Wednesday at two would be good
  - How about one?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Mariam Reid
    phone: '+14165550181'
    address: 594 Sunset Boulevard, Toronto
    starts_at: 2027-03-03T13:00
---
name: Omar Okafor has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+19055550133'
opening: The upstairs toilet keeps running
answers:
  name: It's Omar Okafor
  phone: This number is fine
  address: 48 Jarvis Street, unit 20, Etobicoke
  job: The upstairs toilet keeps running
  time: Tomorrow at eleven
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Omar Okafor
    phone: '+19055550133'
    address: 48 Jarvis Street, Unit 20, Etobicoke
    starts_at: 2027-03-02T11:00
---
name: Felix Leblanc withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: Our hot water tank is getting old and needs replacing
answers:
  name: It's Felix Leblanc
  phone: 647 555 0144
  address: 44 Juniper Court, East York
  job: Our hot water tank is getting old and needs replacing
  time: Wednesday at noon
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Felix Leblanc
    phone: '+16475550144'
    address: 44 Juniper Court, East York
    starts_at: 2027-03-03T12:00
---
name: Joanne Walsh asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+14165550155'
opening: How much do you charge for a visit?
answers:
  name: It's Joanne Walsh
  phone: 'Yes'
  address: 522 Parliament Street, North York
  job: A pipe in the basement is dripping
  time: Could you come tomorrow at four?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Joanne Walsh
    phone: '+14165550155'
    address: 522 Parliament Street, North York
    starts_at: 2027-03-02T16:00
---
name: Elena Brooks opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+19055550116'
opening: Hello, I need a plumber
answers:
  name: Elena Brooks
  phone: 'Yes'
  address: 59 Westmoreland Avenue, Etobicoke
  job: The dishwasher isn't draining
  time: Thursday at four
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Elena Brooks
    phone: '+19055550116'
    address: 59 Westmoreland Avenue, Etobicoke
    starts_at: 2027-03-04T16:00
---
name: Tariq Bouchard books
now: '2027-03-01T09:30:00-05:00'
from: '+19055550178'
opening: The upstairs toilet keeps running
answers:
  name: Tariq Bouchard
  phone: This number is fine
  address: It's 80 Davenport Road in East York
  job: The upstairs toilet keeps running
  time: Wednesday at one
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Tariq Bouchard
    phone: '+19055550178'
    address: 80 Davenport Road, East York
    starts_at: 2027-03-03T13:00
---
name: Hannah Weber gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550197'
opening: The laundry tub is leaking at the base
answers:
  name: Hannah Weber
  phone: No, use 416 555 0196
  address: It's 34 Cedar Crescent in North York
  job: The laundry tub is leaking at the base
  time: Could you come Wednesday at four?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Hannah Weber
    phone: '+14165550196'
    address: 34 Cedar Crescent, North York
    starts_at: 2027-03-03T16:00
---
name: Kenji Larsen corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+19055550195'
opening: There's a leak under the bathroom sink
answers:
  name: My name is Kenji Larsen
  phone: 'Yes'
  address: It's 96 Kingston Road in Etobicoke
  job: There's a leak under the bathroom sink
  time: Could you come Friday at nine?
  confirm:
  - No, it's 106 Kingston Road
  - Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Kenji Larsen
    phone: '+19055550195'
    address: 106 Kingston Road, Etobicoke
    starts_at: 2027-03-05T09:00
---
name: Rahul Lindqvist says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+16475550144'
opening: Hi, this is Rahul Lindqvist. My kitchen tap won't stop dripping
answers:
  name: My name is Rahul Lindqvist
  phone: Yes, that's fine
  address: It's 93 Kendal Avenue in Toronto
  job: My kitchen tap won't stop dripping
  time: Thursday at ten
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Rahul Lindqvist
    phone: '+16475550144'
    address: 93 Kendal Avenue, Toronto
    starts_at: 2027-03-04T10:00
---
name: Jamal Novak finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+19055550161'
opening: The dishwasher isn't draining
busy:
- 2027-03-03T16:00
answers:
  name: Jamal Novak
  phone: Yes, that's fine
  address: 985 Ossington Avenue, East York
  job: The dishwasher isn't draining
  time:
  - Wednesday at four would be good
  - How about ten?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Jamal Novak
    phone: '+19055550161'
    address: 985 Ossington Avenue, East York
    starts_at: 2027-03-03T10:00
---
name: Deborah Hughes has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+19055550158'
opening: A pipe in the basement is dripping
answers:
  name: It's Deborah Hughes
  phone: 'Yes'
  address: 76 Elm Street, unit 18, Toronto
  job: A pipe in the basement is dripping
  time: Friday at noon
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Deborah Hughes
    phone: '+19055550158'
    address: 76 Elm Street, Unit 18, Toronto
    starts_at: 2027-03-05T12:00
---
name: Sofia Desai changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+19055550147'
opening: The water pressure in the shower is very low
answers:
  name: Sofia Desai
  phone: 'Yes'
  address: It's 1747 Bayview Avenue in Toronto
  job: The water pressure in the shower is very low
  time: Wednesday at noon would be good
  confirm:
  - Actually, can we make it nine?
  - Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Sofia Desai
    phone: '+19055550147'
    address: 1747 Bayview Avenue, Toronto
    starts_at: 2027-03-03T09:00
