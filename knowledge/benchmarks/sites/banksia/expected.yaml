name: Banksia Pest Co
trades: []
time_zone: Australia/Brisbane
hours: Mon-Fri 7-5, Sat 8-12
area: [Chermside, Aspley, Nundah, Stafford, Everton Park, The Gap, Sandgate]
services: [General pest spray, Termite inspection, Termite barriers, Rodents, End of lease flea treatment,
  Possum relocation]
answers:
  "Do we have to leave the house?": Only for about two hours while it dries.
  "Is it OK for my dog?": Yes, once dry. Cover fish tanks.
  "What if it rains?": Light rain is fine. After a storm we respray outside for free.
prices: {General pest spray: $189, Termite inspection: $260, Termite barriers: By quote, Rodents: $165,
  End of lease flea treatment: $120, Possum relocation: $330}
