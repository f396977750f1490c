// Talking to the server, and remembering which conversation is ours.

const TIMEOUT_MS = 45000;
const STORAGE_KEY = `shopclerk:${location.pathname}`;

export class ApiError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Conversation {
  id = withStorage((storage) => storage.getItem(STORAGE_KEY));

  async send(turn) {
    const reply = await call("POST", "api/chat", { ...turn, session_id: this.id });
    this.id = reply.session_id;
    withStorage((storage) => storage.setItem(STORAGE_KEY, this.id));
    return reply;
  }

  async exchanges() {
    return this.id ? (await call("GET", this.#path())).exchanges : [];
  }

  async delete() {
    const deleting = this.id && call("DELETE", this.#path());
    this.forget();
    await deleting;
  }

  forget() {
    this.id = null;
    withStorage((storage) => storage.removeItem(STORAGE_KEY));
  }

  #path() {
    return `api/conversations/${encodeURIComponent(this.id)}`;
  }
}

async function call(method, path, body) {
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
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

// Some browsers deny storage to a framed page. The chat then works, but not across a reload.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    console.warn("This conversation will not outlast a reload:", error);
    return null;
  }
}
