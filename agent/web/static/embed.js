// For a shop's own pages: a button in the corner that opens the chat in a frame. host.js is the other end.

(() => {
  const script = document.currentScript;
  const chat = new URL("..", script.src);
  const STORAGE_KEY = `shopclerk:${chat}`;
  const LOADING_MS = 20000;
  const RETRY_MS = { first: 1000, longest: 15000 };
  // As in embed.css.
  const smallScreen = matchMedia("(max-width: 640px), (max-height: 560px)");

  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const launcher = create("button", { className: "launcher", hidden: true, ariaExpanded: "false" });
  const panel = create("dialog", { ariaLabel: "Shopping assistant" });
  const status = create("p", { role: "status" });
  const cover = create("div", { className: "cover" });
  let settings = { button: "Help me choose" };
  let frame, isReady, retry;

  function open() {
    // Filling the screen, it must also keep the keyboard out of the page behind it.
    if (smallScreen.matches) panel.showModal();
    else panel.show();
    showState();
    if (isReady) focusChat();
    else connect(RETRY_MS.first);
  }

  function showState() {
    launcher.textContent = panel.open ? "Close" : settings.button;
    launcher.ariaExpanded = String(panel.open);
  }

  function focusChat() {
    frame.focus();
    tell("opened");
  }

  /** The frame loads on first use, and again until the chat in it answers: a failed load is not reported. */
  function connect(pause) {
    clearTimeout(retry);
    if (isReady || !panel.open) return;
    if (pause === RETRY_MS.first) status.textContent = settings.refusal ?? "Opening the chat…";
    if (settings.refusal) return;
    const retryAfter = (wait) => {
      clearTimeout(retry);
      if (isReady) return;
      retry = setTimeout(() => {
        status.textContent = "The chat cannot be reached just now. It will open as soon as it can.";
        connect(Math.min(2 * pause, RETRY_MS.longest));
      }, wait);
    };
    // A new frame each time, since reloading one would add to the page's history.
    frame?.remove();
    frame = create("iframe", {
      title: "Shopping assistant",
      src: `${chat}?corner`,
      onload: () => retryAfter(pause),
    });
    panel.append(frame);
    retryAfter(LOADING_MS);
  }

  const tell = (shopclerk, content) =>
    frame.contentWindow.postMessage({ shopclerk, ...content }, chat.origin);

  const fromTheChat = new Map(
    Object.entries({
      ready() {
        isReady = cover.hidden = true;
        clearTimeout(retry);
        const sessionId = withStorage(
          () => sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY),
        );
        tell("welcome", { sessionId, hasOwnBasket: "ownBasket" in script.dataset });
        if (panel.open) focusChat();
      },
      remember({ sessionId }) {
        withStorage(() =>
          [sessionStorage, localStorage].forEach((storage) => storage.setItem(STORAGE_KEY, sessionId)),
        );
      },
      buy({ item, address }) {
        const event = new CustomEvent("shopclerk:buy", { detail: item, bubbles: true, cancelable: true });
        const isTaken = Boolean(item) && !document.dispatchEvent(event);
        const leaves = !isTaken && /^https?:/.test(address);
        tell("bought", { outcome: isTaken ? "added" : leaves ? "left" : "failed" });
        if (leaves) location.assign(address);
      },
      close: () => panel.close(),
    }),
  );

  function withStorage(use) {
    try {
      return use();
    } catch (error) {
      console.warn("Shopclerk: the conversation will not outlast this page:", error);
      return null;
    }
  }

  async function fetchSettings() {
    const sites = [location.origin, ...(location.ancestorOrigins ?? [])].map((site) => ["site", site]);
    try {
      const response = await fetch(`${chat}embed.json?${new URLSearchParams(sites)}`);
      if (!response.ok) throw new Error(`status ${response.status}`);
      settings = await response.json();
      launcher.style.setProperty("--fill", settings.fill);
      launcher.style.setProperty("--on-fill", settings.onFill);
      if (settings.refusal) console.error(`Shopclerk: ${settings.refusal}`);
    } catch (error) {
      console.warn("Shopclerk: the button keeps its usual text and colour:", error);
    }
  }

  async function addToPage() {
    if (document.querySelector("shopclerk-corner")) return;
    const styles = create("link", { rel: "stylesheet", href: new URL("embed.css", script.src) });
    const styled = new Promise((resolve) => styles.addEventListener("load", resolve));
    cover.append(status, create("button", { textContent: "Close the chat", onclick: () => panel.close() }));
    panel.append(cover);
    // A shadow root keeps the shop's styles and ours apart.
    const corner = create("shopclerk-corner", { id: "shopclerk" });
    corner.attachShadow({ mode: "open" }).append(styles, launcher, panel);
    document.body.append(corner);

    launcher.addEventListener("click", () => (panel.open ? panel.close() : open()));
    panel.addEventListener("close", () => {
      showState();
      launcher.focus();
    });
    addEventListener("keydown", (event) => event.key === "Escape" && panel.close());
    addEventListener("message", ({ source, origin, data }) => {
      if (source === frame?.contentWindow && origin === chat.origin) fromTheChat.get(data?.shopclerk)?.(data);
    });

    await Promise.all([styled, fetchSettings()]);
    showState();
    launcher.hidden = false;
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", addToPage);
  else addToPage();
})();
