// The one script that a business embeds: a button, and the frame that holds the chat.
(async (script) => {
  const STYLE = `
    :host { all: initial !important; display: contents !important; }
    :host::before, :host::after { content: none !important; }
    * { box-sizing: border-box; }
    .dock {
      background: none; border: 0; direction: ltr; margin: 0; overflow: visible; padding: 0;
      inset: auto max(20px, env(safe-area-inset-right)) max(20px, env(safe-area-inset-bottom)) auto;
      position: fixed; z-index: 2147483647;
    }
    button {
      align-items: center; background: var(--colour); border: 1px solid #fff3; border-radius: 28px;
      box-shadow: 0 6px 20px #0004; color: var(--ink); cursor: pointer; display: flex;
      font: 600 16px/1 system-ui, sans-serif; gap: 8px; height: 56px; margin-left: auto;
      padding: 0 22px 0 18px;
    }
    button:hover { filter: brightness(1.1); }
    button:focus-visible { box-shadow: 0 0 0 3px #fff; outline: 3px solid #000; outline-offset: 3px; }
    button::before {
      border: 2px solid; border-radius: 9px 9px 9px 1px; box-sizing: border-box; content: "";
      height: 18px; width: 21px;
    }
    iframe {
      background: Canvas; border: 1px solid #8884; border-radius: 16px; box-shadow: 0 16px 48px #0005;
      display: block; height: min(680px, 100dvh - 40px); width: 400px;
    }
    .open button, .dock:not(.open) iframe { display: none; }
    @media (max-width: 480px), (max-height: 480px) {
      .open { height: auto; inset: 0; width: auto; }
      iframe { border: 0; border-radius: 0; height: 100%; width: 100%; }
    }
    @media (prefers-reduced-motion: no-preference) { iframe { animation: rise 0.18s ease-out; } }
    @keyframes rise { from { opacity: 0; translate: 0 12px; } }
    @media print { .dock { display: none; } }`;

  const { widget: key, theme } = script.dataset;
  const home = new URL(`/embed/${key}/`, script.src);
  const id = `ori-${key}`;

  /** A browser may refuse storage, and then the chat lasts as long as the page. */
  function stored(storage, value) {
    try {
      if (value) window[storage].setItem(id, value);
      return window[storage].getItem(id) ?? undefined;
    } catch {
      return undefined;
    }
  }

  const response = await fetch(`${home}enter/`, {
    method: "POST",
    referrerPolicy: "strict-origin",
    body: JSON.stringify({ token: stored("sessionStorage"), visitor: stored("localStorage") }),
  }).catch(() => null);
  if (!response?.ok) {
    return console.warn(`Ori is not shown. Is ${location.origin} among the widget's websites?`);
  }
  const { token, visitor, business, colour, ink } = await response.json();
  if (!document.body) await new Promise((ready) => addEventListener("DOMContentLoaded", ready));
  if (document.getElementById(id)) return;

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const host = make("ori-widget", { id });
  const dock = make("div", { className: "dock", popover: "manual" });
  const button = make("button", { textContent: "Ask us", ariaHasPopup: "dialog", onclick: open });
  const frame = make("iframe", { title: `Chat with ${business}`, allow: "microphone; autoplay" });
  const scheme = ["light", "dark"].includes(theme) ? theme : "light dark";

  function open() {
    dock.classList.add("open");
    if (frame.isConnected) return wake();
    // Nothing is kept in the browser until its owner opens the chat.
    stored("sessionStorage", token);
    stored("localStorage", visitor);
    dock.append(Object.assign(frame, { src: home, onload: wake }));
  }

  function wake() {
    frame.focus();
    frame.contentWindow.postMessage({ token, scheme }, home.origin);
  }

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== home.origin || data !== "close") return;
    dock.classList.remove("open");
    button.focus();
  });

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${STYLE} .dock { --colour: ${colour}; --ink: ${ink}; color-scheme: ${scheme}; }`);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  dock.append(button);
  root.append(dock);
  document.body.append(host);
  // The top layer is clear of the page's transforms, filters and stacking.
  dock.showPopover?.();
})(document.currentScript);
