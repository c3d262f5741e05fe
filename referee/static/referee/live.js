// While work is under way, fetches the page again and swaps each [data-live] part that has changed.
const SOONEST_MS = 1000;
const LATEST_MS = 5000;
const offline = document.getElementById("offline");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function adopt(page) {
  const focused = document.activeElement.id;
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(fresh.id);
    if (!shown || shown.dataset.live === fresh.dataset.live) continue;
    fresh.toggleAttribute("open", Boolean(shown.open));
    shown.replaceWith(document.importNode(fresh, true));
  }
  document.getElementById(focused)?.focus({ preventScroll: true });

  const announcement = document.getElementById("announcement");
  const news = page.getElementById("announcement")?.textContent;
  if (announcement && announcement.textContent !== news) announcement.textContent = news;
  document.body.toggleAttribute("data-is-live", "isLive" in page.body.dataset);
  document.dispatchEvent(new Event("refreshed"));
}

async function follow() {
  let wait = SOONEST_MS;
  while ("isLive" in document.body.dataset) {
    await pause(wait);
    if (document.hidden) continue;
    const began = performance.now();
    const response = await fetch(location.pathname).catch(() => null);
    if ([403, 404].includes(response?.status)) return location.reload();
    const html = response?.ok ? await response.text().catch(() => "") : "";
    offline.hidden = Boolean(html);
    if (html) adopt(new DOMParser().parseFromString(html, "text/html"));
    // A long paper is fetched less often, to leave the server its time for checking.
    wait = html ? Math.min(SOONEST_MS + 6 * (performance.now() - began), LATEST_MS) : LATEST_MS;
  }
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

follow();
