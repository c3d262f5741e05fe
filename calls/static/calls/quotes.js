const EVERY_MS = 4000;
const round = document.querySelector("[data-refresh]");
let shown;

setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(round.dataset.refresh, { redirect: "manual" }).catch(() => null);
  const html = response?.ok ? await response.text() : shown;
  if (html !== shown) round.innerHTML = shown = html;
}, EVERY_MS);
