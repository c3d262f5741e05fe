name: Clinic
icon: stethoscope
weekdays: [0, 1, 2, 3, 4]
opens: "09:00"
closes: "17:00"
settings: {job_minutes: 30, start_every_minutes: 30, notice_hours: 2, horizon_days: 30, at_premises: true}
services:
  Check-ups: >-
    check-up, checkup, physical, exam, doctor, nurse, new patient, consultation, blood pressure,
    medical
  Illness and injury: >-
    sick, cough, fever, flu, sore, sore throat, earache, headache, rash, infection, pain, ache,
    hurts, sprain, allergy
  Follow-ups: follow-up, test results, referral, sick note, stitches
  Prescriptions: prescription, refill, renewal, medication
  Vaccinations and tests: vaccine, vaccination, flu shot, booster, blood test, blood work
examples:
  - I'm due for my annual check-up
  - I need a prescription refill
  - I need a flu shot
