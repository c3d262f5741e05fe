import { openSocket, showPanels } from "./panels.js";

const AGAIN_MS = 3000;

/** Follow one call until it ends, through any restart of the server. */
function watch(path) {
  const socket = openSocket(path);
  let over = false;
  socket.onmessage = ({ data }) => {
    const { panels, ended } = JSON.parse(data);
    showPanels(panels);
    over = ended;
    if (over) document.querySelectorAll("[data-while-live]").forEach((each) => each.remove());
  };
  socket.onclose = () => over || setTimeout(watch, AGAIN_MS, path);
}

async function poll(url) {
  const response = document.hidden ? null : await fetch(url).catch(() => null);
  if (response?.redirected) return; // Signed out.
  if (response?.ok) showPanels({ live: await response.text() });
  setTimeout(poll, AGAIN_MS, url);
}

const watched = document.querySelector("[data-watch]");
if (watched) watch(watched.dataset.watch);

const polled = document.querySelector("[data-poll]");
if (polled) setTimeout(poll, AGAIN_MS, polled.dataset.poll);
