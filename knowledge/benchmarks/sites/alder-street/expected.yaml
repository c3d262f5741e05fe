name: Alder Street Family Practice
trades: [clinic]
time_zone: America/Vancouver
hours: Mon-Tue 8:30-4:30, Wed 8:30-7, Thu 8:30-4:30, Fri 8:30-1
services: [Periodic health exams, Prenatal care, Childhood immunizations, Prescription renewals,
  Diabetes and blood pressure follow-up, IUD insertion, Wart and mole removal, Mental health]
answers:
  "Are you taking new patients?": Not at present. You can join the provincial registry.
  "Where can I park?": Behind the building, off Birch Lane.
  "Can I get results by phone?": Yes, book a phone appointment.
prices: {Sick note: $25, Driver's medical: $180, Transfer of records: $40, Missed appointment: $60}
