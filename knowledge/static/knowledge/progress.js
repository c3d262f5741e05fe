// While anything on the page is being read or embedded, fetch the page again and copy in its progress.
async function refresh() {
  if (!document.querySelector("[data-progress] progress")) return;
  try {
    const response = await fetch(location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const cell of document.querySelectorAll("[data-progress]")) {
      const twin = fresh.querySelector(`[data-progress="${cell.dataset.progress}"]`);
      if (twin) cell.replaceChildren(...twin.childNodes);
    }
  } finally {
    setTimeout(refresh, 2000);
  }
}
setTimeout(refresh, 2000);
