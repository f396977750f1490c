// The page's behaviour: one request at a time, and nothing that the shopper typed is lost.

import { ApiError, Conversation } from "./api.js";
import { View } from "./view.js";

const WORTH_RETRYING = ["unreachable", "rate_limited", "conversation_busy", "database_down", "internal_error"];
const GONE = ["unknown_conversation", "unreadable_conversation"];

const field = document.getElementById("message");
const conversation = new Conversation();
const view = new View(JSON.parse(document.body.dataset.config), say);
let latestWork = Promise.resolve();
let answering = false;

/** Runs `work` after whatever is under way. A failure is shown, with `retry` if that may help. */
function attempt(work, retry) {
  latestWork = latestWork.then(async () => {
    view.clearNotice();
    document.body.classList.add("busy");
    try {
      await work();
    } catch (error) {
      if (GONE.includes(error.code)) {
        conversation.forget();
        view.redraw([]);
        view.showNotice("That conversation has ended. Your next message starts a new one.");
      } else {
        if (!(error instanceof ApiError)) reportError(error);
        view.showNotice(error.message, WORTH_RETRYING.includes(error.code) && retry);
      }
    } finally {
      document.body.classList.remove("busy");
    }
  });
  return latestWork;
}

async function say(words, actions) {
  if (answering) return;
  answering = true;
  if (!actions && field.value.trim() === words) field.value = "";
  await attempt(() => takeTurn(words, actions), () => say(words, actions));
  answering = false;
  const typing = field.value && document.activeElement === field;
  if (!typing) view.restoreFocus();
}

async function takeTurn(words, actions) {
  view.beginTurn(words);
  let reply;
  try {
    reply = await conversation.send(actions ? { actions } : { message: words });
  } catch (error) {
    view.cancelTurn();
    if (!actions) field.value ||= words;
    throw error;
  }
  view.finishTurn(reply);
  // Another tab has taken turns of this conversation.
  if (reply.turn !== view.turnCount) resume();
}

function resume() {
  attempt(async () => view.redraw(await conversation.exchanges()), resume);
}

document.getElementById("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field.value.trim()) say(field.value.trim());
});

document.getElementById("restart").addEventListener("click", () =>
  attempt(async () => {
    view.redraw([]);
    view.restoreFocus();
    await conversation.delete();
  }),
);

// Keys pressed in a frame do not reach the page around it, and embed.js closes the chat on Escape.
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && parent !== window) parent.postMessage("shopclerk:close", "*");
});

resume();
