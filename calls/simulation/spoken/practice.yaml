# Demo data: every caller here is made up. The dialogue and the recogniser were improved against these.
name: Tanya Vargas books
now: '2027-03-01T09:30:00-05:00'
from: '+16475550197'
opening: The shower head is leaking
answers:
  name: My name is Tanya Vargas
  phone: 'Yes'
  address: It's 478 Glenholme Avenue in Toronto
  job: The shower head is leaking
  time: Thursday at two would be good
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Tanya Vargas
    phone: '+16475550197'
    address: 478 Glenholme Avenue, Toronto
    starts_at: 2027-03-04T14:00
---
name: Olivia Horvat gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550144'
opening: The bathroom sink is draining slowly
answers:
  name: Olivia Horvat
  phone: No, use 416 555 0189
  address: It's 2378 Dundas Street West in Toronto
  job: The bathroom sink is draining slowly
  time: Friday at four
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Olivia Horvat
    phone: '+14165550189'
    address: 2378 Dundas Street West, Toronto
    starts_at: 2027-03-05T16:00
---
name: Patrick Gauthier corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550141'
opening: The laundry tub is leaking at the base
answers:
  name: My name is Patrick Gauthier
  phone: Yes, that's fine
  address: 380 Balsam Avenue, Scarborough
  job: The laundry tub is leaking at the base
  time: Friday at eleven would be good
  confirm:
  - No, it's 390 Balsam Avenue
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Patrick Gauthier
    phone: '+14165550141'
    address: 390 Balsam Avenue, Scarborough
    starts_at: 2027-03-05T11:00
---
name: Rosa Iyer says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+19055550164'
opening: Hi, this is Rosa Iyer. The dishwasher isn't draining
answers:
  name: Rosa Iyer
  phone: This number is fine
  address: 70 Spadina Avenue, Toronto
  job: The dishwasher isn't draining
  time: Friday at nine
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Rosa Iyer
    phone: '+19055550164'
    address: 70 Spadina Avenue, Toronto
    starts_at: 2027-03-05T09:00
---
name: Amara Campbell finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+16475550193'
opening: The shower head is leaking
busy:
- 2027-03-02T10:00
answers:
  name: It's Amara Campbell
  phone: This number is fine
  address: 1947 Kenilworth Avenue, Scarborough
  job: The shower head is leaking
  time:
  - Tomorrow at ten
  - How about two?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Amara Campbell
    phone: '+16475550193'
    address: 1947 Kenilworth Avenue, Scarborough
    starts_at: 2027-03-02T14:00
---
name: Lucia Ortega has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+14165550176'
opening: My toilet won't flush properly
answers:
  name: My name is Lucia Ortega
  phone: 'Yes'
  address: 842 Royal York Road, unit 7, Toronto
  job: My toilet won't flush properly
  time: Thursday at one
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Lucia Ortega
    phone: '+14165550176'
    address: 842 Royal York Road, Unit 7, Toronto
    starts_at: 2027-03-04T13:00
---
name: Anita Goldberg changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+14165550147'
opening: My bathtub is clogged
answers:
  name: It's Anita Goldberg
  phone: 'Yes'
  address: 1304 Hillcrest Drive, Toronto
  job: My bathtub is clogged
  time: Tomorrow at four
  confirm:
  - Actually, can we make it eight?
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Anita Goldberg
    phone: '+14165550147'
    address: 1304 Hillcrest Drive, Toronto
    starts_at: 2027-03-02T08:00
---
name: Sylvia Rossi withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: My bathtub is clogged
answers:
  name: Sylvia Rossi
  phone: 437 555 0126
  address: 74 Queen Street West, Toronto
  job: My bathtub is clogged
  time: Could you come Thursday at noon?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Sylvia Rossi
    phone: '+14375550126'
    address: 74 Queen Street West, Toronto
    starts_at: 2027-03-04T12:00
---
name: Samuel Sinclair asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+19055550167'
opening: How much do you charge for a visit?
answers:
  name: My name is Samuel Sinclair
  phone: 'Yes'
  address: It's 44 Brookside Drive in Toronto
  job: The upstairs toilet keeps running
  time: Wednesday at three would be good
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Samuel Sinclair
    phone: '+19055550167'
    address: 44 Brookside Drive, Toronto
    starts_at: 2027-03-03T15:00
---
name: Arjun Ivanov opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+16475550144'
opening: Hello, I need a plumber
answers:
  name: It's Arjun Ivanov
  phone: This number is fine
  address: It's 803 Pape Avenue in East York
  job: The dishwasher isn't draining
  time: Thursday at four would be good
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Arjun Ivanov
    phone: '+16475550144'
    address: 803 Pape Avenue, East York
    starts_at: 2027-03-04T16:00
---
name: Wendy Dubois books
now: '2027-03-01T09:30:00-05:00'
from: '+19055550170'
opening: A pipe in the basement is dripping
answers:
  name: It's Wendy Dubois
  phone: Yes, that's fine
  address: 646 Rusholme Road, Toronto
  job: A pipe in the basement is dripping
  time: Friday at ten
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Wendy Dubois
    phone: '+19055550170'
    address: 646 Rusholme Road, Toronto
    starts_at: 2027-03-05T10:00
---
name: Howard MacDonald gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550167'
opening: Our shower drain is really slow
answers:
  name: Howard MacDonald
  phone: No, use 437 555 0115
  address: 1710 Kipling Avenue, Toronto
  job: Our shower drain is really slow
  time: Wednesday at eight would be good
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Howard MacDonald
    phone: '+14375550115'
    address: 1710 Kipling Avenue, Toronto
    starts_at: 2027-03-03T08:00
---
name: Malik Mensah corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550192'
opening: A pipe in the basement is dripping
answers:
  name: It's Malik Mensah
  phone: Yes, that's fine
  address: It's 771 Meadow Drive in Toronto
  job: A pipe in the basement is dripping
  time: Thursday at nine
  confirm:
  - No, it's 775 Meadow Drive
  - Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Malik Mensah
    phone: '+14165550192'
    address: 775 Meadow Drive, Toronto
    starts_at: 2027-03-04T09:00
---
name: Leila Moretti says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+14165550175'
opening: Hi, this is Leila Moretti. The upstairs toilet keeps running
answers:
  name: It's Leila Moretti
  phone: Yes, that's fine
  address: It's 50 Bathurst Street in Toronto
  job: The upstairs toilet keeps running
  time: Could you come Thursday at eight?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Leila Moretti
    phone: '+14165550175'
    address: 50 Bathurst Street, Toronto
    starts_at: 2027-03-04T08:00
---
name: Kwame Delgado finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+19055550143'
opening: Our hot water tank is getting old and needs replacing
busy:
- 2027-03-05T12:00
answers:
  name: It's Kwame Delgado
  phone: Yes, that's fine
  address: It's 242 Tyndall Avenue in Toronto
  job: Our hot water tank is getting old and needs replacing
  time:
  - Could you come Friday at noon?
  - How about four?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Kwame Delgado
    phone: '+19055550143'
    address: 242 Tyndall Avenue, Toronto
    starts_at: 2027-03-05T16:00
---
name: Chloe Fernandez has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+19055550186'
opening: The laundry tub is leaking at the base
answers:
  name: It's Chloe Fernandez
  phone: Yes, that's fine
  address: 2022 Danforth Avenue, unit 14, North York
  job: The laundry tub is leaking at the base
  time: Wednesday at nine would be good
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Chloe Fernandez
    phone: '+19055550186'
    address: 2022 Danforth Avenue, Unit 14, North York
    starts_at: 2027-03-03T09:00
---
name: Ingrid Santos changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+19055550149'
opening: I need a washing machine hooked up
answers:
  name: Ingrid Santos
  phone: 'Yes'
  address: It's 72 Walmer Road in Toronto
  job: I need a washing machine hooked up
  time: Tomorrow at nine
  confirm:
  - Actually, can we make it noon?
  - Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Ingrid Santos
    phone: '+19055550149'
    address: 72 Walmer Road, Toronto
    starts_at: 2027-03-02T12:00
---
name: Bridget Sullivan withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: My kitchen tap won't stop dripping
answers:
  name: Bridget Sullivan
  phone: 647 555 0111
  address: It's 4 Eglinton Avenue East in North York
  job: My kitchen tap won't stop dripping
  time: Thursday at eight would be good
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Bridget Sullivan
    phone: '+16475550111'
    address: 4 Eglinton Avenue East, North York
    starts_at: 2027-03-04T08:00
---
name: Sanjay Kim asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+19055550175'
opening: How much do you charge for a visit?
answers:
  name: It's Sanjay Kim
  phone: 'Yes'
  address: It's 8 Lakeview Avenue in Etobicoke
  job: There's a leak under the bathroom sink
  time: Wednesday at eight
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Sanjay Kim
    phone: '+19055550175'
    address: 8 Lakeview Avenue, Etobicoke
    starts_at: 2027-03-03T08:00
---
name: Hugo Papadakis opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+16475550198'
opening: Hello, I need a plumber
answers:
  name: Hugo Papadakis
  phone: This number is fine
  address: It's 67 Christie Street in North York
  job: The sump pump is making a strange noise
  time: Friday at eight would be good
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Hugo Papadakis
    phone: '+16475550198'
    address: 67 Christie Street, North York
    starts_at: 2027-03-05T08:00
---
name: Nathan Jackson books
now: '2027-03-01T09:30:00-05:00'
from: '+16475550176'
opening: The sump pump is making a strange noise
answers:
  name: My name is Nathan Jackson
  phone: This number is fine
  address: It's 43 Linden Court in Toronto
  job: The sump pump is making a strange noise
  time: Could you come Friday at noon?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Nathan Jackson
    phone: '+16475550176'
    address: 43 Linden Court, Toronto
    starts_at: 2027-03-05T12:00
---
name: Monica Stewart gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+19055550150'
opening: We have no hot water this morning
answers:
  name: My name is Monica Stewart
  phone: No, use 437 555 0180
  address: It's 91 Sheppard Avenue in Toronto
  job: We have no hot water this morning
  time: Tomorrow at three
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Monica Stewart
    phone: '+14375550180'
    address: 91 Sheppard Avenue, Toronto
    starts_at: 2027-03-02T15:00
---
name: Connor Pereira corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+14165550176'
opening: There's a leak under the bathroom sink
answers:
  name: My name is Connor Pereira
  phone: This number is fine
  address: 574 Hiawatha Road, Toronto
  job: There's a leak under the bathroom sink
  time: Could you come Wednesday at three?
  confirm:
  - No, it's 578 Hiawatha Road
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Connor Pereira
    phone: '+14165550176'
    address: 578 Hiawatha Road, Toronto
    starts_at: 2027-03-03T15:00
---
name: Gordon Robinson says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+16475550151'
opening: Hi, this is Gordon Robinson. Our shower drain is really slow
answers:
  name: Gordon Robinson
  phone: 'Yes'
  address: 89 Warden Avenue, North York
  job: Our shower drain is really slow
  time: Wednesday at noon would be good
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Gordon Robinson
    phone: '+16475550151'
    address: 89 Warden Avenue, North York
    starts_at: 2027-03-03T12:00
---
name: Derek Nasser finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+14165550159'
opening: There's a leak under the bathroom sink
busy:
- 2027-03-04T12:00
answers:
  name: My name is Derek Nasser
  phone: Yes, that's fine
  address: It's 960 Garnet Avenue in Etobicoke
  job: There's a leak under the bathroom sink
  time:
  - Thursday at noon would be good
  - How about eight?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Derek Nasser
    phone: '+14165550159'
    address: 960 Garnet Avenue, Etobicoke
    starts_at: 2027-03-04T08:00
---
name: Colin Henderson has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+16475550171'
opening: My toilet won't flush properly
answers:
  name: Colin Henderson
  phone: 'Yes'
  address: 46 Islington Avenue, unit 3, Toronto
  job: My toilet won't flush properly
  time: Tomorrow at four would be good
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Colin Henderson
    phone: '+16475550171'
    address: 46 Islington Avenue, Unit 3, Toronto
    starts_at: 2027-03-02T16:00
---
name: Priya Sharma changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+16475550154'
opening: The upstairs toilet keeps running
answers:
  name: My name is Priya Sharma
  phone: Yes, that's fine
  address: It's 59 Ridgewood Road in Toronto
  job: The upstairs toilet keeps running
  time: Could you come Wednesday at nine?
  confirm:
  - Actually, can we make it eleven?
  - Yes please
expect:
  disposition: booked
  appointment:
    name: Priya Sharma
    phone: '+16475550154'
    address: 59 Ridgewood Road, Toronto
    starts_at: 2027-03-03T11:00
---
name: Yasmin Nguyen withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: I need a washing machine hooked up
answers:
  name: My name is Yasmin Nguyen
  phone: 437 555 0170
  address: It's 65 Bloor Street West in East York
  job: I need a washing machine hooked up
  time: Friday at eleven
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Yasmin Nguyen
    phone: '+14375550170'
    address: 65 Bloor Street West, East York
    starts_at: 2027-03-05T11:00
---
name: Claire O'Connor asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+19055550124'
opening: How much do you charge for a visit?
answers:
  name: My name is Claire O'Connor
  phone: This number is fine
  address: It's 23 Fairview Drive in North York
  job: I'd like someone to look at my water heater
  time: Could you come Thursday at four?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Claire O'Connor
    phone: '+19055550124'
    address: 23 Fairview Drive, North York
    starts_at: 2027-03-04T16:00
---
name: Carmen Murphy opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+19055550198'
opening: Hello, I need a plumber
answers:
  name: It's Carmen Murphy
  phone: Yes, that's fine
  address: 98 Laird Drive, Etobicoke
  job: My bathtub is clogged
  time: Could you come Thursday at nine?
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Carmen Murphy
    phone: '+19055550198'
    address: 98 Laird Drive, Etobicoke
    starts_at: 2027-03-04T09:00
---
name: Owen Laurent books
now: '2027-03-01T09:30:00-05:00'
from: '+19055550125'
opening: There's a leak under the bathroom sink
answers:
  name: Owen Laurent
  phone: 'Yes'
  address: It's 767 Sackville Street in Toronto
  job: There's a leak under the bathroom sink
  time: Wednesday at two
  confirm: Yes, that's right
expect:
  disposition: booked
  appointment:
    name: Owen Laurent
    phone: '+19055550125'
    address: 767 Sackville Street, Toronto
    starts_at: 2027-03-03T14:00
---
name: Naomi Castillo gives another number
now: '2027-03-01T09:30:00-05:00'
from: '+16475550149'
opening: The bathroom sink is draining slowly
answers:
  name: My name is Naomi Castillo
  phone: No, use 416 555 0184
  address: It's 1395 Dovercourt Road in Toronto
  job: The bathroom sink is draining slowly
  time: Friday at eight
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Naomi Castillo
    phone: '+14165550184'
    address: 1395 Dovercourt Road, Toronto
    starts_at: 2027-03-05T08:00
---
name: Fiona Kowalski corrects the house number
now: '2027-03-01T09:30:00-05:00'
from: '+16475550164'
opening: I need a new faucet installed
answers:
  name: It's Fiona Kowalski
  phone: This number is fine
  address: 845 Montrose Avenue, North York
  job: I need a new faucet installed
  time: Tomorrow at nine would be good
  confirm:
  - No, it's 849 Montrose Avenue
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Fiona Kowalski
    phone: '+16475550164'
    address: 849 Montrose Avenue, North York
    starts_at: 2027-03-02T09:00
---
name: Raymond Armstrong says who they are at once
now: '2027-03-01T09:30:00-05:00'
from: '+19055550191'
opening: Hi, this is Raymond Armstrong. A pipe in the basement is dripping
answers:
  name: Raymond Armstrong
  phone: This number is fine
  address: 558 Woodbine Avenue, Etobicoke
  job: A pipe in the basement is dripping
  time: Could you come tomorrow at two?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Raymond Armstrong
    phone: '+19055550191'
    address: 558 Woodbine Avenue, Etobicoke
    starts_at: 2027-03-02T14:00
---
name: Grace Alvarez finds the time taken
now: '2027-03-01T09:30:00-05:00'
from: '+14165550131'
opening: The laundry tub is leaking at the base
busy:
- 2027-03-02T13:00
answers:
  name: It's Grace Alvarez
  phone: 'Yes'
  address: It's 28 Willow Lane in Toronto
  job: The laundry tub is leaking at the base
  time:
  - Tomorrow at one would be good
  - How about noon?
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Grace Alvarez
    phone: '+14165550131'
    address: 28 Willow Lane, Toronto
    starts_at: 2027-03-02T12:00
---
name: Aisha Menon has a unit
now: '2027-03-01T09:30:00-05:00'
from: '+14165550192'
opening: Our shower drain is really slow
answers:
  name: It's Aisha Menon
  phone: Yes, that's fine
  address: 20 Brimley Road, unit 16, Toronto
  job: Our shower drain is really slow
  time: Wednesday at eleven
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Aisha Menon
    phone: '+14165550192'
    address: 20 Brimley Road, Unit 16, Toronto
    starts_at: 2027-03-03T11:00
---
name: Megan Chu changes the time
now: '2027-03-01T09:30:00-05:00'
from: '+19055550139'
opening: A pipe in the basement is dripping
answers:
  name: Megan Chu
  phone: 'Yes'
  address: 1787 Galley Avenue, East York
  job: A pipe in the basement is dripping
  time: Could you come Friday at one?
  confirm:
  - Actually, can we make it two?
  - 'Yes'
expect:
  disposition: booked
  appointment:
    name: Megan Chu
    phone: '+19055550139'
    address: 1787 Galley Avenue, East York
    starts_at: 2027-03-05T14:00
---
name: Tomas Thompson withholds their number
now: '2027-03-01T09:30:00-05:00'
opening: The shower head is leaking
answers:
  name: Tomas Thompson
  phone: 437 555 0122
  address: 535 Ellesmere Road, North York
  job: The shower head is leaking
  time: Could you come tomorrow at ten?
  confirm: 'Yes'
expect:
  disposition: booked
  appointment:
    name: Tomas Thompson
    phone: '+14375550122'
    address: 535 Ellesmere Road, North York
    starts_at: 2027-03-02T10:00
---
name: Miguel Petrov asks the price first
now: '2027-03-01T09:30:00-05:00'
from: '+19055550134'
opening: How much do you charge for a visit?
answers:
  name: Miguel Petrov
  phone: Yes, that's fine
  address: 355 Pine Crescent, North York
  job: My bathtub is clogged
  time: Thursday at nine would be good
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Miguel Petrov
    phone: '+19055550134'
    address: 355 Pine Crescent, North York
    starts_at: 2027-03-04T09:00
---
name: Heather Gallagher opens vaguely
now: '2027-03-01T09:30:00-05:00'
from: '+16475550138'
opening: Hello, I need a plumber
answers:
  name: It's Heather Gallagher
  phone: Yes, that's fine
  address: It's 56 Finch Avenue in Etobicoke
  job: The bathroom sink is draining slowly
  time: Thursday at ten
  confirm: Yes please
expect:
  disposition: booked
  appointment:
    name: Heather Gallagher
    phone: '+16475550138'
    address: 56 Finch Avenue, Etobicoke
    starts_at: 2027-03-04T10:00
