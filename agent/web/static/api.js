// Talking to the server.

const TIMEOUT_MS = 45000;

export class ApiError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Conversation {
  /** `host` remembers which conversation is ours. */
  constructor(host) {
    this.host = host;
    this.id = host.recall();
  }

  async send(turn) {
    const reply = await call("POST", "api/chat", { ...turn, session_id: this.id });
    this.id = reply.session_id;
    this.host.remember(this.id);
    return reply;
  }

  async exchanges() {
    if (!this.id) return [];
    const { exchanges } = await call("GET", this.#path());
    this.host.remember(this.id);
    return exchanges;
  }

  /** For the owner's report. The shopper is not held up by it, nor told if it fails. */
  note(type, productId) {
    if (!this.id) return;
    call("POST", `${this.#path()}/events`, { type, product_id: productId }, { keepalive: true }).catch(
      (error) => console.warn(`It was not noted that the product was ${type}:`, error),
    );
  }

  async delete() {
    if (this.id) await call("DELETE", this.#path());
  }

  forget() {
    this.id = null;
    this.host.remember("");
  }

  #path() {
    return `api/conversations/${encodeURIComponent(this.id)}`;
  }
}

export const fetchListing = (id) => call("GET", `api/products/${encodeURIComponent(id)}`);

/** Not crypto.randomUUID, which a page served over plain HTTP lacks. */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

async function call(method, path, body, options) {
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
    });
    answer = response.status === 204 ? null : await response.json();
  } catch {
    throw unreachable();
  }
  if (!response.ok) throw answer?.error ? new ApiError(answer.error) : unreachable();
  return answer;
}

const unreachable = () =>
  new ApiError({ code: "unreachable", message: "The shop cannot be reached. Check your connection." });
