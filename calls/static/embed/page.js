/** What the frame's parts share: its elements, and its way to the server. */

export const byId = (id) => document.getElementById(id);
export const copyOf = (id) => byId(id).content.firstElementChild.cloneNode(true);

/** Children that are strings stay text. */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function chips(lines, choose) {
  return lines.map((line) =>
    Object.assign(element("button", "chip", line), { type: "button", onclick: () => choose(line) }),
  );
}

export function sources(citations) {
  const items = citations.map(({ number, place, url }) => {
    const link = { href: url, target: "_blank", rel: "noopener noreferrer" };
    const name = url ? Object.assign(element("a", "", place), link) : element("span", "", place);
    return element("li", "", element("span", "number", `${number}`), name);
  });
  return items.length ? Object.assign(element("ol", "sources", ...items), { ariaLabel: "Sources" }) : "";
}

export function scrollToEnd(within) {
  const scroller = within.querySelector(".scroller");
  scroller.scrollTop = scroller.scrollHeight;
}

export const server = {
  token: "",

  async request(path, body) {
    const response = await fetch(path, {
      headers: { Authorization: `Bearer ${this.token}` },
      credentials: "omit",
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    }).catch(() => {
      throw new Error("You seem to be offline. Please try again.");
    });
    const reply = await response.json().catch(() => ({}));
    if (!response.ok) throw new Error(reply.error ?? "Something went wrong. Please try again.");
    return reply;
  },
};

export function complain(pane, problem) {
  pane.querySelector(".problem").textContent = problem ?? "";
}

/** Wires a pane's text box to `deliver`, and returns the function that sends a line. */
export function composer(pane, deliver) {
  const form = pane.querySelector(".composer");
  const box = form.elements.text;

  async function send(text) {
    if (!text.trim() || pane.classList.contains("waiting")) return;
    const pending = element("div", "exchange", element("p", "asked", text), copyOf("thinking"));
    if (document.activeElement.matches(".chip:focus-visible")) box.focus();
    if (box.value === text) box.value = "";
    pane.classList.add("waiting");
    pane.querySelector(".pending").append(pending);
    complain(pane, "");
    scrollToEnd(pane);
    try {
      await deliver(text);
    } catch (error) {
      box.value ||= text;
      complain(pane, error.message);
    }
    pending.remove();
    pane.classList.remove("waiting");
    scrollToEnd(pane);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    send(box.value);
  };
  return send;
}

/** Not on a touch screen, where it would raise a keyboard over the conversation. */
export function focusOn(pane) {
  const box = pane.querySelector(".composer input");
  const types = box.checkVisibility() && !matchMedia("(pointer: coarse)").matches;
  (types ? box : pane.querySelector("h1, h2")).focus();
}
