const form = document.getElementById("composer");
const turns = document.getElementById("turns");
const problem = document.getElementById("problem");
const box = form.elements.text;
const send = form.querySelector("button");

const LOST = "The connection was lost. Reload the page to see whether the answer was finished.";
const SHUT_OUT = "Your invitation or sign-in has ended. Open your link again, or ask for a new one.";

function complain(message) {
  problem.textContent = message;
  problem.hidden = !message;
}

function showLeft(left) {
  if (!Number.isInteger(left)) return;
  document.getElementById("left").textContent = left;
  document.getElementById("capped").hidden = left > 0;
  form.querySelector("fieldset").disabled = left === 0;
}

function post(url, fields) {
  const csrfmiddlewaretoken = form.elements.csrfmiddlewaretoken.value;
  return fetch(url, { method: "POST", body: new URLSearchParams({ ...fields, csrfmiddlewaretoken }) });
}

async function* updates(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    const lines = (pending + piece.value).split("\n");
    pending = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// The server renders and escapes the whole turn each time. Sources that were opened stay open.
function redraw(slot, html) {
  const open = [...slot.querySelectorAll("details[open][id]")].map((each) => each.id);
  slot.innerHTML = html;
  for (const id of open) document.getElementById(id).open = true;
}

async function showAnswer(response) {
  box.value = "";
  document.getElementById("welcome").hidden = true;
  history.replaceState(null, "", form.dataset.page);
  const slot = turns.appendChild(document.createElement("div"));
  let last;
  for await (last of updates(response)) {
    const isFollowing = scrollY + innerHeight >= document.body.scrollHeight - 40 || !slot.firstChild;
    redraw(slot, last.html);
    if (isFollowing) slot.scrollIntoView();
  }
  if (!last?.done) throw new Error("The answer was cut short.");
  showLeft(last.left);
}

async function showRejection(response) {
  if (response.status === 403) return complain(SHUT_OUT);
  const { error, left } = await response.json();
  if (left === 0) showLeft(0);
  else complain(error);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (send.disabled) return;
  send.disabled = true;
  complain("");
  try {
    const response = await post(form.action, { text: box.value });
    await (response.ok ? showAnswer : showRejection)(response);
  } catch {
    turns.querySelector(".status")?.remove();
    complain(LOST);
  }
  send.disabled = false;
});

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});

async function rate(button) {
  const group = button.parentElement;
  const rating = button.ariaPressed === "true" ? "" : button.value;
  const fields = { of: group.dataset.of, rating };
  const response = await post(button.closest("footer").dataset.rate, fields).catch(() => null);
  if (!response?.ok) return complain("That rating was not saved. Please try again.");
  for (const each of group.querySelectorAll("button")) each.ariaPressed = each.value === rating;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("a.cite")) {
    event.preventDefault();
    const source = document.getElementById(target.hash.slice(1));
    source.open = true;
    source.querySelector("summary").focus({ preventScroll: true });
    source.scrollIntoView({ block: "nearest" });
  } else if (target.matches("[data-of] button")) {
    rate(target);
  } else if (target.matches(".suggestion")) {
    box.value = target.textContent;
    form.requestSubmit();
  }
});

history.scrollRestoration = "manual";
turns.lastElementChild?.scrollIntoView();
