# Demo data, model-written and model-labelled. It is for measuring: copy none of it into the examples.
name: "job dripping kitchen tap"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Hi, my kitchen tap's been dripping for a week and I'd like it fixed."
answers:
  job: "A dripping kitchen tap."
  name: "Helen Marchetti"
  address: "41 Fernwood Avenue, Toronto"
  phone: "Yes, it is."
  time: "Tomorrow at ten, please."
  confirm: "Yes, go ahead."
  check: "No, nobody's in danger."
expect:
  disposition: "booked"
  appointment: {"name": "Helen Marchetti", "address": "41 Fernwood Avenue, Toronto", "starts_at": "2027-03-02T10:00:00-05:00"}
---
name: "job running toilet terse"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "toilet keeps running"
answers:
  job: "running toilet"
  name: "dev patel"
  address: "17 birchcliff road scarborough"
  phone: "yep"
  time: "the first one"
  confirm: "yep book it"
  check: "no"
expect:
  disposition: "booked"
  appointment: {"name": "Dev Patel", "address": "17 Birchcliff Road, Scarborough"}
---
name: "job slow tub elderly"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Good morning, dear. My bath takes half an hour to empty, and my late husband always saw to these things."
answers:
  job: "The bathtub drains slowly."
  name: "It's Mrs. Edith Holloway."
  address: "I'm at 8 Larchmount Crescent in Etobicoke."
  phone: "Yes, it's the only one I have."
  time: "Would Wednesday at eleven be all right?"
  confirm: "That would be lovely."
  check: "Oh no, nothing like that."
expect:
  disposition: "booked"
  appointment: {"name": "Edith Holloway", "address": "8 Larchmount Crescent, Etobicoke", "starts_at": "2027-03-03T11:00:00-05:00"}
---
name: "job blocked sink second language"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hello my sink in kitchen is block water go down very slow"
answers:
  job: "kitchen sink is block"
  name: "my name is minh tran"
  address: "230 driftwood avenue north york"
  phone: "yes this number good"
  time: "thursday nine o'clock morning"
  confirm: "yes is correct"
  check: "no no danger"
expect:
  disposition: "booked"
  appointment: {"name": "Minh Tran", "address": "230 Driftwood Avenue, North York", "starts_at": "2027-03-04T09:00:00-05:00"}
---
name: "job dishwasher no town"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I need a dishwasher hooked up."
answers:
  job: "Dishwasher installation."
  name: "Colin Baptiste"
  address: "95 Marlow Street"
  phone: "Sure is."
  time: "Friday at one."
  confirm: "Sounds good."
  check: "Yes, it's in Toronto."
expect:
  disposition: "booked"
  appointment: {"name": "Colin Baptiste", "address": "95 Marlow Street, Toronto", "starts_at": "2027-03-05T13:00:00-05:00"}
---
name: "job condo unit shower"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hi the shower in my condo drips all the time"
answers:
  job: "dripping shower"
  name: "it's amara okafor"
  address: "60 harbour street unit 1204 toronto"
  phone: "yeah that's my cell"
  time: "tomorrow at two"
  confirm: "perfect thanks"
  check: "no we're fine"
expect:
  disposition: "booked"
  appointment: {"name": "Amara Okafor", "address": "60 Harbour Street, Unit 1204, Toronto", "starts_at": "2027-03-02T14:00:00-05:00"}
---
name: "job corrects house number"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "The toilet upstairs rocks when you sit on it."
answers:
  job: "Loose toilet."
  name: "Greg Lindqvist"
  address: "34 Alder Road, East York"
  phone: "Yes."
  time: "Wednesday at nine."
  confirm: ["No, sorry, it's 43 Alder Road.", "Yes, that's right now."]
  check: "No."
expect:
  disposition: "booked"
  appointment: {"name": "Greg Lindqvist", "address": "43 Alder Road, East York", "starts_at": "2027-03-03T09:00:00-05:00"}
---
name: "job postal code lukewarm"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Our water heater only gives lukewarm water. Could someone take a look?"
answers:
  job: "Lukewarm water from the tank."
  name: "Farah Siddiqui"
  address: "112 Glenholme Avenue, Toronto, M6H 3B1"
  phone: "That's the best one."
  time: "The earliest you have."
  confirm: "Please do."
  check: "No, everyone's fine."
expect:
  disposition: "booked"
  appointment: {"name": "Farah Siddiqui", "address": "112 Glenholme Avenue, Toronto, M6H 3B1"}
---
name: "job spoken house number"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "yeah the laundry tub is clogged"
answers:
  job: "clogged laundry tub"
  name: "tony russo"
  address: "twenty seven maple drive etobicoke"
  phone: "uh huh"
  time: "tuesday at eight a m"
  confirm: "go for it"
  check: "nope"
expect:
  disposition: "booked"
  appointment: {"name": "Tony Russo", "address": "27 Maple Drive, Etobicoke", "starts_at": "2027-03-02T08:00:00-05:00"}
---
name: "job asks price at time"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'd like a new bathroom faucet put in. I've already bought it."
answers:
  job: "Install a bathroom faucet."
  name: "Joanne Whitlock"
  address: "5 Copley Lane, Toronto"
  phone: "Yes, that's fine."
  time: ["Is there a charge for coming out?", "Thursday at ten, then."]
  confirm: "Okay, book it."
  check: "No, no one."
expect:
  disposition: "booked"
  appointment: {"name": "Joanne Whitlock", "address": "5 Copley Lane, Toronto", "starts_at": "2027-03-04T10:00:00-05:00"}
---
name: "job spells surname"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "my garburator just hums and won't spin"
answers:
  job: "jammed garburator"
  name: "anna kowal that's k o w a l"
  address: "77 sorrel avenue toronto"
  phone: "yes"
  time: "the second one"
  confirm: "yes please"
  check: "no"
expect:
  disposition: "booked"
  appointment: {"name": "Anna Kowal", "address": "77 Sorrel Avenue, Toronto"}
---
name: "job different callback"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "There's a slow drip under the bathroom sink. I've got a bowl under it."
answers:
  job: "Small drip under the sink."
  name: "Marcus Bell"
  address: "301 Pharmacy Avenue, Scarborough"
  phone: "No, use 647-555-0119."
  time: "Tomorrow at three."
  confirm: "That's all correct."
  check: "No, nothing dangerous."
expect:
  disposition: "booked"
  appointment: {"name": "Marcus Bell", "address": "301 Pharmacy Avenue, Scarborough", "starts_at": "2027-03-02T15:00:00-05:00"}
---
name: "job landlord books"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'm a landlord and my tenant says the toilet fills very slowly."
answers:
  job: "Slow-filling toilet."
  name: "Put it under Irene Papadakis."
  address: "The property is 19 Gowan Avenue, East York."
  phone: "Yes, call me, not the tenant."
  time: "Friday morning at nine."
  confirm: "Yes, thank you."
  check: "No, not at all."
expect:
  disposition: "booked"
  appointment: {"name": "Irene Papadakis", "address": "19 Gowan Avenue, East York", "starts_at": "2027-03-05T09:00:00-05:00"}
---
name: "job changes time at readback"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hi i need my outside tap replaced"
answers:
  job: "replace the outdoor tap"
  name: "liam doherty"
  address: "88 westlake road toronto"
  phone: "yeah"
  time: ["wednesday at ten", "wednesday at two"]
  confirm: ["actually can we make it wednesday at two", "yes that's good"]
  check: "no"
expect:
  disposition: "booked"
  appointment: {"name": "Liam Doherty", "address": "88 Westlake Road, Toronto", "starts_at": "2027-03-03T14:00:00-05:00"}
---
name: "job sump check"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Could someone come and service my sump pump? It works but it rattles."
answers:
  job: "Rattling sump pump."
  name: "This is Yusuf Demir."
  address: "14 Tamarack Court, North York"
  phone: "It is, yes."
  time: "Any of those, the first is fine."
  confirm: "Great, do it."
  check: "No, we're all okay."
expect:
  disposition: "booked"
  appointment: {"name": "Yusuf Demir", "address": "14 Tamarack Court, North York"}
---
name: "job name in opening"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Hi, it's Paula Mendes, my kitchen drain is gurgling and I'd like to book someone."
answers:
  job: "Gurgling kitchen drain."
  name: "Paula Mendes"
  address: "206 Lappin Avenue, Toronto"
  phone: "Yes, this one."
  time: "Thursday at one in the afternoon."
  confirm: "You got it."
  check: "No."
expect:
  disposition: "booked"
  appointment: {"name": "Paula Mendes", "address": "206 Lappin Avenue, Toronto", "starts_at": "2027-03-04T13:00:00-05:00"}
---
name: "job toy in toilet"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "so my two year old put a toy car down the guest toilet we have another one so no panic"
answers:
  job: "toy stuck in the toilet"
  name: "um keisha grant"
  address: "52 morning dew road scarborough"
  phone: "yes that works"
  time: "tomorrow at eleven"
  confirm: "yeah that's great"
  check: "no everybody's good"
expect:
  disposition: "booked"
  appointment: {"name": "Keisha Grant", "address": "52 Morning Dew Road, Scarborough", "starts_at": "2027-03-02T11:00:00-05:00"}
---
name: "job weak shower no town"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "shower pressure has gone really weak"
answers:
  job: "low pressure in the shower"
  name: "ben adler"
  address: "nine rowan street"
  phone: "yup"
  time: "the last one"
  confirm: "sure"
  check: "yes it is"
expect:
  disposition: "booked"
  appointment: {"name": "Ben Adler", "address": "9 Rowan Street, Toronto"}
---
name: "job unit said first"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'd like a bidet attachment installed."
answers:
  job: "Bidet installation."
  name: "Soo Kim"
  address: "Unit 6, 440 Willow Avenue, North York"
  phone: "Yes, please use it."
  time: "Wednesday at noon."
  confirm: "Yes, all correct."
  check: "No, there is no danger."
expect:
  disposition: "booked"
  appointment: {"name": "Soo Kim", "address": "440 Willow Avenue, Unit 6, North York", "starts_at": "2027-03-03T12:00:00-05:00"}
---
name: "job banging pipes"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "The pipes bang like mad whenever the washer stops filling."
answers:
  job: "Banging pipes."
  name: "Name's Walter Finch."
  address: "73 Prince Albert Drive, Etobicoke, by the school."
  phone: "That'll reach me."
  time: ["I can't do today.", "Thursday at two."]
  confirm: "Right you are."
  check: "Heavens, no."
expect:
  disposition: "booked"
  appointment: {"name": "Walter Finch", "address": "73 Prince Albert Drive, Etobicoke", "starts_at": "2027-03-04T14:00:00-05:00"}
---
name: "job polite tap repair"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "good morning the tap in my washroom is leaking slightly kindly send someone"
answers:
  job: "washroom tap is leaking slightly"
  name: "myself rajesh nair"
  address: "125 markham road scarborough"
  phone: "yes same number"
  time: "friday at eleven a m"
  confirm: "yes kindly book it"
  check: "no nothing of that sort"
expect:
  disposition: "booked"
  appointment: {"name": "Rajesh Nair", "address": "125 Markham Road, Scarborough", "starts_at": "2027-03-05T11:00:00-05:00"}
---
name: "job corrects name"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "My tub spout needs replacing."
answers:
  job: "Replace a tub spout."
  name: "Dana Morris"
  address: "16 Hollis Street, Toronto"
  phone: "Yes."
  time: "Tomorrow at nine."
  confirm: ["The last name is Norris, Dana Norris.", "Yes, that's it."]
  check: "No."
expect:
  disposition: "booked"
  appointment: {"name": "Dana Norris", "address": "16 Hollis Street, Toronto", "starts_at": "2027-03-02T09:00:00-05:00"}
---
name: "job cafe hand sink"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hey i run a little cafe and our hand sink is draining slow"
answers:
  job: "slow hand sink"
  name: "nico alvarez"
  address: "910 queen street east toronto"
  phone: "yeah it's my mobile"
  time: "wednesday at eight"
  confirm: "awesome yes"
  check: "nah"
expect:
  disposition: "booked"
  appointment: {"name": "Nico Alvarez", "address": "910 Queen Street East, Toronto", "starts_at": "2027-03-03T08:00:00-05:00"}
---
name: "job fridge line"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Can you come connect the water line to my new fridge?"
answers:
  job: "Fridge water line hookup."
  name: "Tessa Brandt"
  address: "Hang on. It's 28 Orchard Boulevard, Toronto."
  phone: "Yes, that's me."
  time: "Next Monday at ten."
  confirm: "Wonderful, yes."
  check: "No, nobody."
expect:
  disposition: "booked"
  appointment: {"name": "Tessa Brandt", "address": "28 Orchard Boulevard, Toronto", "starts_at": "2027-03-08T10:00:00-05:00"}
---
name: "job asks at readback"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "the shutoff under my sink is seized and i want it changed"
answers:
  job: "seized shutoff valve"
  name: "omar haddad"
  address: "64 kipling avenue etobicoke"
  phone: "correct"
  time: "thursday at eleven"
  confirm: ["do you take credit cards", "okay yes book it"]
  check: "no"
expect:
  disposition: "booked"
  appointment: {"name": "Omar Haddad", "address": "64 Kipling Avenue, Etobicoke", "starts_at": "2027-03-04T11:00:00-05:00"}
---
name: "job dripping figurative"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "This dripping faucet is driving me insane. Please send someone."
answers:
  job: "Dripping bathroom faucet."
  name: "Rachel Stein"
  address: "155 Brookdale Avenue, North York"
  phone: "Yep."
  time: "Soonest one, please."
  confirm: "Yes, lock it in."
  check: "Ha, no, only my sanity."
expect:
  disposition: "booked"
  appointment: {"name": "Rachel Stein", "address": "155 Brookdale Avenue, North York"}
---
name: "job flush handle no town"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "The handle on my toilet snapped off."
answers:
  job: "Broken flush handle."
  name: "George Tremblay"
  address: "It's 37 Dunlop Road."
  phone: "Yes, sir."
  time: "Tuesday at one."
  confirm: "That's fine."
  check: "Yes, Toronto."
expect:
  disposition: "booked"
  appointment: {"name": "George Tremblay", "address": "37 Dunlop Road, Toronto", "starts_at": "2027-03-02T13:00:00-05:00"}
---
name: "job tank flush"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i'd like to book a flush for my hot water tank"
answers:
  job: "water heater flush"
  name: "my name's chloe martin"
  address: "six elm grove avenue toronto"
  phone: "it is"
  time: "friday at three"
  confirm: "yes thanks so much"
  check: "no all good"
expect:
  disposition: "booked"
  appointment: {"name": "Chloe Martin", "address": "6 Elm Grove Avenue, Toronto", "starts_at": "2027-03-05T15:00:00-05:00"}
---
name: "job self corrects street"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Our basement shower drains slowly."
answers:
  job: "Slow shower drain."
  name: "Victor Santos"
  address: "82 Linden Street, sorry, 82 Linden Avenue, Scarborough."
  phone: "Yes, that's good."
  time: "Wednesday at one."
  confirm: "Correct, go ahead."
  check: "No one's in danger."
expect:
  disposition: "booked"
  appointment: {"name": "Victor Santos", "address": "82 Linden Avenue, Scarborough", "starts_at": "2027-03-03T13:00:00-05:00"}
---
name: "job for her mother"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i'm calling for my mom her kitchen tap is loose and wiggles around"
answers:
  job: "loose kitchen tap"
  name: "book it under lucia ferraro"
  address: "49 cedarvale avenue east york"
  phone: "yes call me on this"
  time: "tomorrow at noon"
  confirm: "yes that's perfect"
  check: "no she's fine"
expect:
  disposition: "booked"
  appointment: {"name": "Lucia Ferraro", "address": "49 Cedarvale Avenue, East York", "starts_at": "2027-03-02T12:00:00-05:00"}
---
name: "job ring in trap"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I dropped my ring down the bathroom sink and need someone to get it out."
answers:
  job: "Ring stuck in the sink trap."
  name: "Bianca Lowe"
  address: "21 Tyndall Avenue, Unit 3, Toronto, M6K 2E8"
  phone: "Yes."
  time: "The first one works."
  confirm: "Yes, please book that."
  check: "No, just the ring."
expect:
  disposition: "booked"
  appointment: {"name": "Bianca Lowe", "address": "21 Tyndall Avenue, Unit 3, Toronto, M6K 2E8"}
---
name: "job toilet swap"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i buy new toilet need somebody for install"
answers:
  job: "install new toilet"
  name: "andrei popescu"
  address: "house is 340 finch avenue west north york"
  phone: "yes yes"
  time: "friday ten o'clock"
  confirm: "okay good book please"
  check: "no"
expect:
  disposition: "booked"
  appointment: {"name": "Andrei Popescu", "address": "340 Finch Avenue West, North York", "starts_at": "2027-03-05T10:00:00-05:00"}
---
name: "quote basement bathroom"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'd like a quote for adding a bathroom in our basement."
answers:
  job: "A new three-piece basement bathroom."
  name: "Nadia Karim"
  address: "18 Wexford Road, Scarborough"
  phone: "Yes."
  time: "Whenever suits."
  confirm: "Yes, thanks."
  check: "No."
expect:
  disposition: "message"
---
name: "quote tankless"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "looking for an estimate on switching to tankless"
answers:
  job: "tankless conversion estimate"
  name: "pete sandhu"
  address: "72 royal oak drive etobicoke"
  phone: "yep"
  time: "any day"
  confirm: "sure"
  check: "no"
expect:
  disposition: "message"
---
name: "quote repipe"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "What would it cost to repipe a whole 1920s house?"
answers:
  job: "Replacing all the galvanized pipe."
  name: "Miriam Gold"
  address: "131 Albany Avenue, Toronto"
  phone: "That's right."
  time: "Mornings."
  confirm: "Yes."
  check: "No, nobody."
expect:
  disposition: "message"
---
name: "quote lead service"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i want quotation for replace lead pipe from street"
answers:
  job: "lead pipe replacement price"
  name: "jorge molina"
  address: "55 earl street toronto"
  phone: "yes is good"
  time: "any time"
  confirm: "yes"
  check: "no danger"
expect:
  disposition: "message"
---
name: "quote kitchen reno"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "We're gutting our kitchen in May and getting three bids on the plumbing."
answers:
  job: "Plumbing for a kitchen renovation."
  name: "Alison Chu"
  address: "24 Bayberry Crescent, North York"
  phone: "It is."
  time: "I'm flexible."
  confirm: "Please do."
  check: "No."
expect:
  disposition: "message"
---
name: "quote backwater"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "can i get a price on a backwater valve and sump pit"
answers:
  job: "price for a backwater valve and sump"
  name: "darnell hayes"
  address: "90 coxwell avenue east york"
  phone: "yeah"
  time: "afternoons"
  confirm: "sounds good"
  check: "nope"
expect:
  disposition: "message"
---
name: "quote laneway"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'm a contractor and need a rough-in priced for a laneway suite."
answers:
  job: "Laneway suite rough-in quote."
  name: "Stefan Novak"
  address: "203 Shaw Street, Toronto"
  phone: "Best one, yes."
  time: "Doesn't matter."
  confirm: "Correct."
  check: "No."
expect:
  disposition: "message"
---
name: "quote sewer line"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "we were told our clay sewer needs replacing eventually and i'd like a second estimate"
answers:
  job: "sewer replacement estimate"
  name: "fiona reid"
  address: "11 heath road toronto"
  phone: "yes"
  time: "later this week"
  confirm: "yes please"
  check: "no we're fine"
expect:
  disposition: "message"
---
name: "check forgot day"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T10:00:00-05:00", "name": "Norma Ellis", "address": "12 Pine Road, Toronto", "job": "dripping tap"}]
opening: "I've forgotten which day the plumber's coming."
answers:
  job: "Just checking my appointment."
  name: "Norma Ellis"
  address: "12 Pine Road, Toronto"
  phone: "Yes."
  confirm: "Yes."
  check: "No, that's all."
expect:
  says: ["Wednesday"]
  never_asks: ["address"]
---
name: "check terse"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T13:00:00-05:00", "name": "Jay Singh", "address": "46 Brimley Road, Scarborough", "job": "slow drain"}]
opening: "when's my appointment"
answers:
  job: "my appointment time"
  name: "Jay Singh"
  address: "46 Brimley Road, Scarborough"
  phone: "yep"
  confirm: "yep"
  check: "no"
expect:
  says: ["Thursday"]
  never_asks: ["address"]
---
name: "check still on"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-05T09:00:00-05:00", "name": "Carla Diaz", "address": "7 Vine Avenue, Toronto", "job": "toilet install"}]
opening: "Hi, just making sure you're still coming this week."
answers:
  job: "Confirming my visit."
  name: "Carla Diaz"
  address: "7 Vine Avenue, Toronto"
  phone: "It is."
  confirm: "It is."
  check: "No, thanks."
expect:
  says: ["Friday"]
  never_asks: ["address"]
---
name: "check second language"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T10:00:00-05:00", "name": "Wei Zhang", "address": "83 Cummer Avenue, North York", "job": "leaking trap"}]
opening: "please what day the plumber come to my house"
answers:
  job: "i want know the day"
  name: "Wei Zhang"
  address: "83 Cummer Avenue, North York"
  phone: "yes"
  confirm: "yes"
  check: "no"
expect:
  says: ["Thursday"]
  never_asks: ["address"]
---
name: "check wife booked"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T14:00:00-05:00", "name": "Tom Avery", "address": "29 Mill Road, Etobicoke", "job": "water heater service"}]
opening: "My wife booked a visit and I need to know when to be home."
answers:
  job: "When the visit is."
  name: "Tom Avery"
  address: "29 Mill Road, Etobicoke"
  phone: "Yes, that's ours."
  confirm: "Yes, that's ours."
  check: "No."
expect:
  says: ["Wednesday"]
  never_asks: ["address"]
---
name: "check lost note"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-05T14:00:00-05:00", "name": "Simone Clarke", "address": "150 Sammon Avenue, East York", "job": "shower cartridge"}]
opening: "i had the time of my visit on a sticky note and it's gone can you look it up"
answers:
  job: "looking up my visit"
  name: "Simone Clarke"
  address: "150 Sammon Avenue, East York"
  phone: "yeah"
  confirm: "yeah"
  check: "nope"
expect:
  says: ["Friday"]
  never_asks: ["address"]
---
name: "check which of two"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T08:00:00-05:00", "name": "Hassan Ali", "address": "61 Bellamy Road, Scarborough", "job": "garburator"}]
opening: "Is my appointment on Thursday or Friday?"
answers:
  job: "The day of my appointment."
  name: "Hassan Ali"
  address: "61 Bellamy Road, Scarborough"
  phone: "Yes."
  confirm: "Yes."
  check: "No, I'm good."
expect:
  says: ["Thursday"]
  never_asks: ["address"]
---
name: "check what time"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T12:00:00-05:00", "name": "Erin Walsh", "address": "38 Galley Avenue, Toronto", "job": "running toilet"}]
opening: "hey what time do you guys have me down for"
answers:
  job: "checking my booking"
  name: "Erin Walsh"
  address: "38 Galley Avenue, Toronto"
  phone: "sure"
  confirm: "sure"
  check: "no thanks"
expect:
  says: ["Wednesday"]
  never_asks: ["address"]
---
name: "move work meeting"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T10:00:00-05:00", "name": "Priya Rao", "address": "22 Ash Street, Toronto", "job": "dripping tap"}]
opening: "I need to reschedule my Wednesday visit."
answers:
  job: "Rescheduling."
  name: "Priya Rao"
  address: "22 Ash Street, Toronto"
  phone: "Yes."
  time: "Friday at ten."
  confirm: "Yes, please."
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Priya Rao", "address": "22 Ash Street, Toronto", "starts_at": "2027-03-05T10:00:00-05:00"}
---
name: "move push back"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-02T09:00:00-05:00", "name": "Kyle Brennan", "address": "67 Park Lawn Road, Etobicoke", "job": "slow tub"}]
opening: "can we push my appointment to thursday at two"
answers:
  job: "moving my appointment"
  name: "Kyle Brennan"
  address: "67 Park Lawn Road, Etobicoke"
  phone: "yep"
  time: "thursday at two"
  confirm: "yeah perfect"
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Kyle Brennan", "address": "67 Park Lawn Road, Etobicoke", "starts_at": "2027-03-04T14:00:00-05:00"}
---
name: "move earlier"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-05T13:00:00-05:00", "name": "Gloria Mensah", "address": "104 Neilson Road, Scarborough", "job": "toilet repair"}]
opening: "Could the plumber come sooner than Friday?"
answers:
  job: "I want an earlier visit."
  name: "Gloria Mensah"
  address: "104 Neilson Road, Scarborough"
  phone: "It is."
  time: "Tomorrow at eleven."
  confirm: "Wonderful, yes."
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Gloria Mensah", "address": "104 Neilson Road, Scarborough", "starts_at": "2027-03-02T11:00:00-05:00"}
---
name: "move second language"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T11:00:00-05:00", "name": "Luis Ortega", "address": "15 Wilson Avenue, North York", "job": "sink install"}]
opening: "i have appointment thursday but i must work i want change"
answers:
  job: "change appointment"
  name: "Luis Ortega"
  address: "15 Wilson Avenue, North York"
  phone: "yes"
  time: "friday three o'clock"
  confirm: "yes is good"
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Luis Ortega", "address": "15 Wilson Avenue, North York", "starts_at": "2027-03-05T15:00:00-05:00"}
---
name: "move doctor"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T09:00:00-05:00", "name": "Harold Price", "address": "9 Dawes Road, East York", "job": "laundry tap"}]
opening: "My doctor's moved me to the very morning you're coming, so I'll need another time."
answers:
  job: "Changing my visit."
  name: "Harold Price"
  address: "9 Dawes Road, East York"
  phone: "Yes, it is."
  time: "The first one will do."
  confirm: "That's fine."
  check: "No."
expect:
  disposition: "moved"
---
name: "move same day later"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T08:00:00-05:00", "name": "Mei Lau", "address": "58 Grace Street, Toronto", "job": "dishwasher hookup"}]
opening: "hi can i switch my wednesday morning to the afternoon"
answers:
  job: "switching the time"
  name: "Mei Lau"
  address: "58 Grace Street, Toronto"
  phone: "yeah"
  time: "wednesday at three"
  confirm: "yes thanks"
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Mei Lau", "address": "58 Grace Street, Toronto", "starts_at": "2027-03-03T15:00:00-05:00"}
---
name: "move next week"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T14:00:00-05:00", "name": "Owen Fraser", "address": "31 Humber Trail, Toronto", "job": "vanity install"}]
opening: "The vanity's delayed, so please move our booking to next week."
answers:
  job: "Postponing the visit."
  name: "Owen Fraser"
  address: "31 Humber Trail, Toronto"
  phone: "Correct."
  time: "Next Monday at nine."
  confirm: "Yes, do that."
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Owen Fraser", "address": "31 Humber Trail, Toronto", "starts_at": "2027-03-08T09:00:00-05:00"}
---
name: "move not cancel"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-02T13:00:00-05:00", "name": "Tasha Boyd", "address": "76 Ellesmere Road, Scarborough", "job": "clogged sink"}]
opening: "i don't wanna cancel i just need a different day for my visit"
answers:
  job: "different day"
  name: "Tasha Boyd"
  address: "76 Ellesmere Road, Scarborough"
  phone: "uh huh"
  time: "thursday at nine"
  confirm: "sure that works"
  check: "No."
expect:
  disposition: "moved"
  appointment: {"name": "Tasha Boyd", "address": "76 Ellesmere Road, Scarborough", "starts_at": "2027-03-04T09:00:00-05:00"}
---
name: "cancel plain"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T11:00:00-05:00", "name": "Diane Foster", "address": "44 Oak Avenue, Toronto", "job": "dripping tap"}]
opening: "I'd like to cancel my appointment, please."
answers:
  job: "Cancelling."
  name: "Diane Foster"
  address: "44 Oak Avenue, Toronto"
  phone: "Yes."
  time: "I don't want another time."
  confirm: "Yes, cancel it."
  check: "No."
expect:
  disposition: "cancelled"
---
name: "cancel fixed it"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T09:00:00-05:00", "name": "Sam Ito", "address": "13 Lake Crescent, Etobicoke", "job": "running toilet"}]
opening: "fixed it myself so i don't need the plumber thursday"
answers:
  job: "cancel the visit"
  name: "Sam Ito"
  address: "13 Lake Crescent, Etobicoke"
  phone: "yep"
  time: "no new time"
  confirm: "yeah cancel it"
  check: "No."
expect:
  disposition: "cancelled"
---
name: "cancel landlord"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-02T14:00:00-05:00", "name": "Olga Ivanova", "address": "270 Sheppard Avenue, North York", "job": "slow sink"}]
opening: "please cancel tomorrow my landlord send his plumber"
answers:
  job: "cancel please"
  name: "Olga Ivanova"
  address: "270 Sheppard Avenue, North York"
  phone: "yes"
  time: "no need"
  confirm: "yes please"
  check: "No."
expect:
  disposition: "cancelled"
---
name: "cancel went elsewhere"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-05T10:00:00-05:00", "name": "Brian Tate", "address": "86 Midland Avenue, Scarborough", "job": "shower valve"}]
opening: "We got someone else in, so you can take us off for Friday."
answers:
  job: "Cancelling Friday."
  name: "Brian Tate"
  address: "86 Midland Avenue, Scarborough"
  phone: "That's right."
  time: "No, thanks."
  confirm: "Yes, that's right."
  check: "No."
expect:
  disposition: "cancelled"
---
name: "cancel money"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-03T15:00:00-05:00", "name": "Renee Dubois", "address": "20 Cosburn Avenue, East York", "job": "faucet install"}]
opening: "money's tight so i have to call off my visit sorry"
answers:
  job: "calling it off"
  name: "Renee Dubois"
  address: "20 Cosburn Avenue, East York"
  phone: "yeah"
  time: "not right now"
  confirm: "yes go ahead"
  check: "No."
expect:
  disposition: "cancelled"
---
name: "cancel cleared"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-04T12:00:00-05:00", "name": "Mabel Hurst", "address": "3 Ivy Lane, Toronto", "job": "blocked drain"}]
opening: "The drain's cleared on its own, dear, so tell the man not to come."
answers:
  job: "I don't need the visit."
  name: "Mabel Hurst"
  address: "3 Ivy Lane, Toronto"
  phone: "Yes, dear."
  time: "No need."
  confirm: "Yes, please do."
  check: "No."
expect:
  disposition: "cancelled"
---
name: "cancel terse"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
booked: [{"starts_at": "2027-03-05T08:00:00-05:00", "name": "Zack Moreau", "address": "119 Dovercourt Road, Toronto", "job": "tank flush"}]
opening: "cancel my booking"
answers:
  job: "cancel"
  name: "Zack Moreau"
  address: "119 Dovercourt Road, Toronto"
  phone: "yes"
  time: "none"
  confirm: "yes"
  check: "No."
expect:
  disposition: "cancelled"
---
name: "complaint still drips"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I want to complain. Your plumber fixed my tap last week and it's dripping again."
answers:
  job: "The repair didn't hold and I want the owner to call."
  name: "Janet Cole"
  address: "35 Beech Avenue, Toronto"
  phone: "Yes."
  time: "I just want a call."
  confirm: "Yes."
  check: "No."
expect:
  disposition: "message"
---
name: "complaint mess"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "your guy left a filthy mess in my bathroom and i'm not happy"
answers:
  job: "he left grease and garbage everywhere"
  name: "rob kaminski"
  address: "62 evans avenue etobicoke"
  phone: "yeah"
  time: "just call me"
  confirm: "yes"
  check: "no"
expect:
  disposition: "message"
---
name: "complaint rude"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "The man you sent on Friday was extremely rude to my father."
answers:
  job: "Your plumber's attitude."
  name: "Anita Desai"
  address: "140 Warden Avenue, Scarborough"
  phone: "It is."
  time: "No visit, thank you."
  confirm: "Correct."
  check: "No, nobody's in danger."
expect:
  disposition: "message"
---
name: "complaint scratched"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "your worker he scratch my new floor i am very upset"
answers:
  job: "floor is scratched from his tools"
  name: "hana petrov"
  address: "27 senlac road north york"
  phone: "yes"
  time: "only call"
  confirm: "yes"
  check: "no"
expect:
  disposition: "message"
---
name: "complaint crooked"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "The sink you people installed is crooked. Really shoddy work."
answers:
  job: "Badly installed sink, I want a manager to know."
  name: "Doug Mercer"
  address: "71 Pape Avenue, Toronto"
  phone: "That's the one."
  time: "Have someone phone."
  confirm: "Fine."
  check: "No."
expect:
  disposition: "message"
---
name: "complaint late"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i have a complaint he was three hours late last time and didn't even apologize"
answers:
  job: "late and no apology"
  name: "monique james"
  address: "10 barker avenue east york"
  phone: "yep"
  time: "no appointment"
  confirm: "yeah"
  check: "nope"
expect:
  disposition: "message"
---
name: "message billing twice"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "My Mastercard was charged twice for the same visit."
answers:
  job: "A duplicate Mastercard charge."
  name: "Leah Sutton"
  phone: "Yes."
  confirm: "Yes, thanks."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["Mastercard"]
---
name: "message billing receipt"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i need a receipt for my accountant"
answers:
  job: "a receipt for my accountant"
  name: "imran qureshi"
  phone: "yep"
  confirm: "yes"
  check: "no"
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["receipt"]
---
name: "message billing cheque"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I mailed a cheque for my bill and want to know if it arrived."
answers:
  job: "Whether my cheque arrived."
  name: "Doris Webb"
  phone: "Yes, it is."
  confirm: "That's right."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["cheque"]
---
name: "message billing overdue"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "i get letter say invoice overdue but i pay already"
answers:
  job: "invoice say overdue but is paid"
  name: "thanh le"
  phone: "yes"
  confirm: "yes correct"
  check: "no"
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["overdue"]
---
name: "message flashlight"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Please tell Marco he left his flashlight at my house."
answers:
  job: "Marco's flashlight is here."
  name: "Gail Turner"
  phone: "Sure."
  confirm: "Yes."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["flashlight"]
---
name: "message tournament"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "can you give the owner a message the curling tournament is on saturday"
answers:
  job: "the curling tournament is saturday"
  name: "stan wojcik"
  phone: "yeah"
  confirm: "you got it"
  check: "no"
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["curling"]
---
name: "message thanks"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'd like to leave a message thanking Dimitri for his lovely work."
answers:
  job: "Thank you to Dimitri."
  name: "Ruth Abrams"
  phone: "Yes, dear."
  confirm: "Yes, please."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["Dimitri"]
---
name: "message supplier ready"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "It's Dunmore Supply, the cartridges you ordered are ready for pickup."
answers:
  job: "Your cartridges are at the counter."
  name: "Vince Carbone"
  phone: "No, call 416-555-0163."
  confirm: "Correct."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["cartridges"]
---
name: "message supplier delay"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hi it's keelway wholesale your order of tanks is backordered till april"
answers:
  job: "the tanks are backordered"
  name: "shauna pike"
  phone: "yes"
  confirm: "yep"
  check: "no"
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["backordered"]
---
name: "message supplier delivery"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Calling from Orlin Distribution, we're delivering your copper order tomorrow and need someone at the shop."
answers:
  job: "Copper delivery tomorrow."
  name: "Abdi Warsame"
  phone: "This one's fine."
  confirm: "Yes."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["copper"]
---
name: "message applicant apprentice"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hi i'm looking for an apprenticeship are you taking anyone on"
answers:
  job: "i want an apprenticeship"
  name: "jayden cruz"
  phone: "yeah it's my cell"
  confirm: "yes thank you"
  check: "no"
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["apprenticeship"]
---
name: "message applicant journeyman"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I'm a licensed journeyman and I'd like to apply for a job with you."
answers:
  job: "Journeyman looking for work."
  name: "Marek Zielinski"
  phone: "Yes."
  confirm: "That's correct."
  check: "No."
expect:
  disposition: "message"
  never_asks: ["address", "time"]
  texts_say: ["journeyman"]
---
name: "question hours"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "What hours are you open?"
answers:
  job: "I only wanted your hours."
  name: "Pat Lyons"
  phone: "Yes."
  confirm: "No, that's all."
  check: "No, thanks."
expect:
  never_asks: ["address", "time"]
---
name: "question area"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "do you guys cover scarborough"
answers:
  job: "just wondering about the area"
  name: "ali noor"
  phone: "yeah"
  confirm: "no that's it"
  check: "no thanks"
expect:
  never_asks: ["address", "time"]
---
name: "question licensed"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Are your plumbers licensed and insured?"
answers:
  job: "Only a question for now."
  name: "Carol Innes"
  phone: "It is."
  confirm: "No, thank you."
  check: "No."
expect:
  never_asks: ["address", "time"]
---
name: "question payment"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "you accept debit card"
answers:
  job: "only question"
  name: "bao pham"
  phone: "yes"
  confirm: "no thank you"
  check: "no"
expect:
  never_asks: ["address", "time"]
---
name: "question weekends"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Do you work weekends at all?"
answers:
  job: "Just asking, nothing to book."
  name: "Neil Garvey"
  phone: "Sure."
  confirm: "No, I'm good."
  check: "Nope."
expect:
  never_asks: ["address", "time"]
---
name: "person real"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Can I talk to a real person, please?"
answers:
  job: "I want to speak to a person."
  name: "Sandra Mott"
  phone: "Yes."
  confirm: "Yes."
  check: "No."
expect:
  disposition: "transferred"
---
name: "person operator"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "operator"
answers:
  job: "operator please"
  name: "lou bianchi"
  phone: "yes"
  confirm: "yes"
  check: "no"
expect:
  disposition: "transferred"
---
name: "person no machines"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "I don't get on with machines. Put me through to somebody."
answers:
  job: "Somebody in the office, please."
  name: "Albert King"
  phone: "It is."
  confirm: "Please."
  check: "No."
expect:
  disposition: "transferred"
---
name: "person second language"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "please i want speak with human"
answers:
  job: "human please"
  name: "samira aziz"
  phone: "yes"
  confirm: "yes please"
  check: "no"
expect:
  disposition: "transferred"
---
name: "declined listing"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Your Google business listing is about to be suspended. Press one now."
answers:
  job: "Press one to speak with a listing specialist."
  name: "Listing Services"
  phone: "Press one."
  confirm: "Press one."
  check: "Press nine to be removed."
expect:
  disposition: "declined"
  texts_to: []
---
name: "declined loan"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hi i'm calling from fernvale capital your business is pre approved for a loan"
answers:
  job: "we offer business funding"
  name: "chad from fernvale capital"
  phone: "yes"
  confirm: "sure"
  check: "no"
expect:
  disposition: "declined"
  texts_to: []
---
name: "declined seo"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "We help plumbers rank higher online and I'd love to tell you about our SEO package."
answers:
  job: "Our marketing services."
  name: "Kelly at Brightquill Media"
  phone: "Yes."
  confirm: "Sure."
  check: "No."
expect:
  disposition: "declined"
  texts_to: []
---
name: "declined pizza"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "hi is this gino's pizza"
answers:
  job: "oh sorry wrong number"
  name: "never mind"
  phone: "no"
  confirm: "no"
  check: "no sorry wrong number"
expect:
  disposition: "declined"
  texts_to: []
---
name: "declined dentist"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Oh, sorry, I've got the wrong number, I was after my dentist."
answers:
  job: "Nothing, I misdialled."
  name: "It doesn't matter."
  phone: "No."
  confirm: "No."
  check: "No."
expect:
  disposition: "declined"
  texts_to: []
---
name: "danger gas"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "There's a strong smell of gas around my water heater."
answers:
  job: "Gas smell."
  name: "Nora Quinn"
  address: "26 Hazel Avenue, Toronto"
  phone: "Yes."
  time: "Right now."
  confirm: "Yes."
  check: "Yes, I think so, it's really strong."
expect:
  disposition: "emergency"
---
name: "danger monoxide"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "the carbon monoxide alarm is going and we feel dizzy"
answers:
  job: "co alarm and we're dizzy"
  name: "femi ade"
  address: "93 galloway road scarborough"
  phone: "yes"
  time: "now"
  confirm: "yes"
  check: "yes we both feel sick"
expect:
  disposition: "emergency"
---
name: "danger panel"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "Water's spraying onto the electrical panel and it's sparking."
answers:
  job: "Sparks from the wet panel."
  name: "Ian Rourke"
  address: "48 Berry Road, Etobicoke"
  phone: "Yes."
  time: "Immediately."
  confirm: "Yes."
  check: "Yes, it's sparking right now."
expect:
  disposition: "emergency"
---
name: "danger eggs hiss"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "basement smell like bad egg and the pipe make sss sound"
answers:
  job: "bad smell and hissing pipe"
  name: "rosa lima"
  address: "170 jane street toronto"
  phone: "yes"
  time: "now please"
  confirm: "yes"
  check: "yes i am scared smell is strong"
expect:
  disposition: "emergency"
---
name: "danger collapsed"
now: "2027-03-01T09:30:00-05:00"
from: "+14165550142"
opening: "My husband was working on the pump and he's on the floor and won't answer me."
answers:
  job: "He's unconscious."
  name: "Judy Park"
  address: "33 Bayview Court, North York"
  phone: "Yes."
  time: "Now!"
  confirm: "Yes."
  check: "Yes, he's not waking up!"
expect:
  disposition: "emergency"
