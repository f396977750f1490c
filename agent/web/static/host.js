// What is around the chat: a tab of its own, a plain frame, or the corner of a shop's page (embed.js).

const STORAGE_KEY = `shopclerk:${location.pathname}`;

export const isFramed = parent !== window;

export async function findHost() {
  if (!isFramed || !new URLSearchParams(location.search).has("corner")) return new Host();
  const welcome = nextMessage("welcome");
  parent.postMessage({ shopclerk: "ready" }, "*");
  return new Corner(await welcome);
}

class Host {
  isCorner = false;
  hasOwnBasket = false;
  site = null;

  /** A tab keeps to its own conversation. A new tab takes up the latest. */
  recall() {
    return (
      withStorage(() => sessionStorage.getItem(STORAGE_KEY) ?? localStorage.getItem(STORAGE_KEY)) || null
    );
  }

  remember(id) {
    withStorage(() => [sessionStorage, localStorage].forEach((storage) => storage.setItem(STORAGE_KEY, id)));
  }

  /** The outcome: "added" by the shop's page, "left" for `address`, or "failed". `item` may be null. */
  async buy(_item, address) {
    open(address, isFramed ? "_top" : "_blank", "noopener");
    return "left";
  }
}

/** The shop's page keeps the conversation's id, since a browser may deny storage to another site's frame. */
class Corner extends Host {
  isCorner = true;
  #sessionId;

  constructor({ origin, data }) {
    super();
    this.site = origin;
    this.hasOwnBasket = data.hasOwnBasket;
    this.#sessionId = data.sessionId;
  }

  /** Earlier versions kept the id in the frame. */
  recall() {
    return (this.#sessionId ?? super.recall()) || null;
  }

  remember(sessionId) {
    this.#tell("remember", { sessionId });
  }

  async buy(item, address) {
    const answer = nextMessage("bought");
    this.#tell("buy", { item, address });
    return (await answer).data.outcome;
  }

  close() {
    this.#tell("close");
  }

  onOpen(listener) {
    onMessage("opened", listener);
  }

  #tell(shopclerk, content) {
    parent.postMessage({ shopclerk, ...content }, this.site);
  }
}

// Whoever the parent is, the server's frame-ancestors has admitted it.
function onMessage(name, listener) {
  addEventListener(
    "message",
    (event) => event.source === parent && event.data?.shopclerk === name && listener(event),
  );
}

const nextMessage = (name) => new Promise((resolve) => onMessage(name, resolve));

function withStorage(use) {
  try {
    return use();
  } catch (error) {
    console.warn("This browser denies the chat its storage:", error);
    return null;
  }
}
