name: Clinic
icon: stethoscope
weekdays: [0, 1, 2, 3, 4]
opens: "09:00"
closes: "17:00"
settings: {job_minutes: 30, start_every_minutes: 30, notice_hours: 2, horizon_days: 30, at_premises: true}
services:
  - name: Check-ups
    keywords: [check-up, checkup, physical, exam, doctor, nurse, new patient, consultation,
      blood pressure, medical]
  - name: Illness and injury
    keywords: [sick, cough, fever, flu, sore, sore throat, earache, headache, rash, infection, pain,
      ache, hurts, sprain, allergy]
  - name: Follow-ups
    keywords: [follow-up, test results, referral, sick note, stitches]
  - name: Prescriptions
    keywords: [prescription, refill, renewal, medication]
  - name: Vaccinations and tests
    keywords: [vaccine, vaccination, flu shot, booster, blood test, blood work]
  - name: Copies of records
    examples: [I need a copy of my medical records, Can you send my records to another clinic]
    booking: message
examples:
  - I'm due for my annual check-up
  - I need a prescription refill
  - I need a flu shot
