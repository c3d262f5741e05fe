# Demo data: what a made-up agency's sales agent may say.
facts:
  - topic: Overview
    text: We design, write and host websites for local trades, with quote forms that work on a phone.
    keywords: services, sell, selling, included
  - topic: Price
    text: A five-page website costs $2,400.
    keywords: pricing, cost, charge, fee, rate, site
  - topic: Too expensive
    text: You get a fixed quote before any work starts, and can pay it in three parts.
    keywords: pricey, afford, budget, instalments, payment plan
  - topic: Care plan
    text: Hosting, backups and small edits come in one care plan, at $60 a month.
    keywords: monthly, ongoing, fee, maintenance, maintain, host, updates
  - topic: Contract
    text: There is no long contract, and you can end a monthly plan with thirty days of notice.
    keywords: commitment, commit, locked in, minimum term, sign
  - topic: Timing
    text: Most websites are live within four weeks of the first call.
    keywords: how long, soon, fast, ready, build, turnaround, timeline, site
  - topic: Ownership
    text: You own the website and its domain name once the final invoice is paid.
    keywords: keep, belongs, site
  - topic: Local search
    text: We set up your Google Business Profile and write a page for each of your services.
    keywords: SEO, ranking, maps, found
  - topic: They have one already
    text: We can rebuild the website you have and keep its address.
    keywords: already, existing, current, old, site, redesign, guy, designer, agency, happy
  - topic: The first call
    text: The first call is free, lasts thirty minutes and commits you to nothing.
    keywords: consultation, catch, convinced, trust, tried before
