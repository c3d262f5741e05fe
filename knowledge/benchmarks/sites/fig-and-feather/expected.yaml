name: Fig & Feather
time_zone: Europe/London
hours: Mon-Sat 8-6
area: [Clapham, Balham, Tooting, Streatham Hill]
services: [Regular clean, One-off deep clean, After builders]
answers:
  "Do you hold keys?": Yes, tagged with a code and never your address.
  "What if something gets broken?": We are insured and will replace it.
  "Can I skip a week?": Yes, with two days' notice.
prices: {Regular clean: £21, One-off deep clean: £26, After builders: £240}
