export function openSocket(path) {
  const url = new URL(path, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  return new WebSocket(url);
}

/** Show the server's panels, touching only rows that changed so screen readers hear only those. */
export function showPanels(panels) {
  for (const [name, html] of Object.entries(panels)) {
    const panel = document.querySelector(`[data-panel="${name}"]`);
    const atBottom = panel.scrollHeight - panel.scrollTop - panel.clientHeight < 80;
    const template = document.createElement("template");
    template.innerHTML = html;
    const rows = [...template.content.children];
    const keys = new Set(rows.map((row) => row.dataset.key));
    for (const row of [...panel.children]) {
      if (!keys.has(row.dataset.key)) row.remove();
    }
    rows.forEach((row, index) => {
      const shown = panel.children[index];
      if (shown?.dataset.key !== row.dataset.key) {
        panel.querySelector(`[data-key="${CSS.escape(row.dataset.key)}"]`)?.remove();
        panel.insertBefore(row, shown ?? null);
      } else if (!shown.isEqualNode(row)) {
        shown.className = row.className;
        shown.replaceChildren(...row.childNodes);
      }
    });
    if (atBottom) panel.scrollTop = panel.scrollHeight;
  }
}
