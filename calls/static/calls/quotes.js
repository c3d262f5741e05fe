const EVERY_MS = 4000;
const round = document.querySelector("[data-refresh]");
let shown;

setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch(round.dataset.refresh, { redirect: "manual" }).catch(() => null);
  const html = response?.ok ? await response.text() : shown;
  if (html !== shown) replace((shown = html));
}, EVERY_MS);

// Quotes grow and change places, so the one being read is put back where it was on the screen.
function replace(html) {
  const focused = round.contains(document.activeElement) && document.activeElement.id;
  const read = [...round.querySelectorAll("article"), document.getElementById("load_form")]
    .find((each) => each?.getBoundingClientRect().bottom > 0);
  const before = read?.getBoundingClientRect().top;
  const isScrolled = round.getBoundingClientRect().top < 0;
  round.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  const same = read?.isConnected ? read : document.getElementById(read?.id);
  if (same && isScrolled) scrollBy(0, same.getBoundingClientRect().top - before);
}
