// Keeps a page current by fetching it again and swapping in the parts that have changed.
addEventListener("DOMContentLoaded", () => {
  const PARTS = "[data-live], #changelist-form";
  const shown = new Map();
  const transcript = () => document.querySelector(".transcript");
  const toEnd = () => transcript()?.scrollTo(0, transcript().scrollHeight);
  const withoutTokens = (part) => part.innerHTML.replace(/<input type="hidden"[^>]*>/g, "");

  async function refresh() {
    const response = await fetch(location.href, { redirect: "error" });
    if (!response.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const fresh of page.querySelectorAll(PARTS)) {
      const part = document.getElementById(fresh.id);
      if (!part || shown.get(fresh.id) === withoutTokens(fresh)) continue;
      shown.set(fresh.id, withoutTokens(fresh));
      const wasAtEnd = part.scrollHeight - part.scrollTop - part.clientHeight < 80;
      part.replaceChildren(...fresh.childNodes);
      if (wasAtEnd && part === transcript()) toEnd();
    }
  }

  async function keepFresh() {
    // A dropped connection is tried again on the next round.
    if (!document.hidden) await refresh().catch(() => {});
    setTimeout(keepFresh, transcript() ? 1500 : 4000);
  }

  for (const part of document.querySelectorAll(PARTS)) shown.set(part.id, withoutTokens(part));
  for (const field of document.querySelectorAll("[data-submits]")) {
    field.addEventListener("change", () => field.form.requestSubmit());
  }
  toEnd();
  setTimeout(keepFresh, 1000);
});
