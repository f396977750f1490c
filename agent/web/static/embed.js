// For a shop's own pages: a button in the corner that opens the chat in a frame.

(() => {
  const script = new URL(document.currentScript.src);
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const frame = create("iframe", { title: "Shopping assistant", hidden: true });
  const launcher = create("button", { type: "button", hidden: true });
  const styles = create("link", { rel: "stylesheet", href: new URL("embed.css", script) });
  styles.addEventListener("load", () => (launcher.hidden = false));

  function show(open) {
    // Loaded on first use, so the shop's page pays nothing for it until then.
    if (open && !frame.src) frame.src = new URL("..", script);
    frame.hidden = !open;
    launcher.textContent = open ? "Close" : "Help me choose";
    launcher.setAttribute("aria-expanded", open);
  }

  launcher.addEventListener("click", () => show(frame.hidden));
  addEventListener("message", (event) => {
    if (event.source !== frame.contentWindow || event.data !== "shopclerk:close") return;
    show(false);
    launcher.focus();
  });
  show(false);

  // A shadow root keeps the shop's styles and ours apart.
  const host = create("div", { id: "shopclerk" });
  host.attachShadow({ mode: "open" }).append(styles, launcher, frame);
  document.body.append(host);
})();
