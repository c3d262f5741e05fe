// Small comforts for the console. Every page works without them.
addEventListener("DOMContentLoaded", () => {
  const REFRESH_MS = 15000;
  const DOUBLE_CLICK_MS = 500;

  // Unfold's own controls are links with no address, which a keyboard cannot reach.
  for (const control of document.querySelectorAll("a:not([href])[x-on\\:click]")) {
    control.tabIndex = 0;
    control.role = "button";
    control.addEventListener("keydown", ({ key }) => key === "Enter" && control.click());
  }

  addEventListener("keydown", (event) => {
    // A list has a search box of its own, which Unfold gives this key to.
    const search = document.getElementById("searchbar") ? null : document.getElementById("search-everything");
    const typing = event.target.closest("input, textarea, select, [contenteditable]");
    if (event.key !== "/" || typing || !search?.checkVisibility()) return;
    event.preventDefault();
    search.focus();
  });

  addEventListener("click", async (event) => {
    const { copy, confirm: question } = event.target.dataset ?? {};
    if (question && !confirm(question)) event.preventDefault();
    if (!copy) return;
    const field = document.getElementById(copy);
    field.select();
    // Over plain HTTP there is no clipboard, and the selection is the next best thing.
    const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    event.target.textContent = copied ? "Copied" : "Selected";
  });

  // The answer to a double click is the second press's, and the first's may hold a new key.
  let sentAt = -Infinity;
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.method !== "post") return;
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  // Dropping a booking on a free time opens the form that moves it there.
  let dragged;
  addEventListener("dragstart", ({ target }) => (dragged = target.closest?.("[data-amend]")));
  for (const free of document.querySelectorAll("[data-at]")) {
    free.addEventListener("dragleave", () => free.classList.remove("target"));
    free.addEventListener("dragover", (event) => {
      if (!dragged) return;
      event.preventDefault();
      free.classList.add("target");
    });
    free.addEventListener("drop", (event) => {
      event.preventDefault();
      location.assign(`${dragged.dataset.amend}?${free.dataset.at}`);
    });
  }

  const withoutTokens = (html) => html.replace(/<input type="hidden"[^>]*>/g, "");
  for (const part of document.querySelectorAll("[data-refresh]")) {
    let shown;
    setInterval(async () => {
      if (document.hidden) return;
      const response = await fetch(part.dataset.refresh, { redirect: "error" }).catch(() => null);
      const html = response?.ok && (await response.text());
      if (!html || withoutTokens(html) === shown || part.querySelector(":focus-visible")) return;
      shown = withoutTokens(html);
      part.innerHTML = html;
    }, REFRESH_MS);
  }
});
