// The page's behaviour: one request at a time, and nothing that the shopper typed is lost.

import { ApiError, Conversation, newRequestId } from "./api.js";
import { Basket } from "./basket.js";
import { byId } from "./dom.js";
import { findHost, isFramed } from "./host.js";
import { openSheet } from "./sheet.js";
import { View } from "./view.js";

const WORTH_RETRYING = [
  "unreachable",
  "rate_limited",
  "conversation_busy",
  "database_down",
  "internal_error",
];
const GONE = ["unknown_conversation", "unreadable_conversation"];

const config = JSON.parse(document.body.dataset.config);
const field = byId("message");
const host = await findHost();
const conversation = new Conversation(host);
const shopper = {
  say,
  basket: new Basket(config, host, conversation),
  moreLike: ({ id, title }) => say(`More like “${title}”`, [{ type: "more_like", product_id: id }]),
  open(product) {
    openSheet(product, shopper);
    conversation.note("opened", product.id);
  },
};
const view = new View(config, shopper);
let latestWork = Promise.resolve();
let answering = false;
// Requests that got no reply. Each keeps its id, since the server may have taken the turn all the same.
let unsent = [];

/** Runs `work` after whatever is under way. A failure is shown, with `retry` if that may help. */
function attempt(work, retry) {
  latestWork = latestWork.then(async () => {
    view.clearNotice();
    document.body.classList.add("busy");
    try {
      await work();
    } catch (error) {
      if (GONE.includes(error.code)) {
        beginAgain();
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
  const request = unsent.find((each) => each.words === words) ?? { words, actions, id: newRequestId() };
  await attempt(() => takeTurn(request), resume);
  answering = false;
  const isElsewhere = (field.value && document.activeElement === field) || (isFramed && !document.hasFocus());
  if (!isElsewhere) view.restoreFocus();
}

async function takeTurn(request) {
  const { words, actions, id } = request;
  // What was typed waits for its turn. A button's moment has passed.
  keepUnsent((each) => each !== request && !each.actions);
  view.beginTurn(words);
  let reply;
  try {
    reply = await conversation.send({ request_id: id, ...(actions ? { actions } : { message: words }) });
  } catch (error) {
    view.cancelTurn();
    return recover(request, error);
  }
  view.finishTurn(reply);
  // Another tab has taken turns of this conversation, or a reply was lost.
  if (reply.turn !== view.turnCount) await catchUp();
}

async function recover(request, error) {
  const isGone = GONE.includes(error.code);
  if (request.actions && isGone) throw error;
  if (error.code === "invalid_action") {
    await catchUp();
    return view.showNotice("That button was out of date. This is your search as it stands.");
  }
  if (isGone) beginAgain();
  const failed = {
    ...request,
    reason: isGone ? "That conversation has ended. Try again to start a new one." : error.message,
    retry: (isGone || WORTH_RETRYING.includes(error.code)) && (() => say(request.words, request.actions)),
    edit: !request.actions && (() => edit(failed)),
  };
  view.showUnsent((unsent = [...unsent, failed]));
}

function edit(request) {
  keepUnsent((each) => each !== request);
  field.value = `${request.words}\n${field.value}`.trim();
  field.focus();
}

function keepUnsent(isKept) {
  view.showUnsent((unsent = unsent.filter(isKept)));
}

async function catchUp() {
  const exchanges = await conversation.exchanges();
  keepUnsent(({ id }) => !exchanges.some((exchange) => exchange.request_id === id));
  view.redraw(exchanges);
}

const resume = () => attempt(catchUp, resume);

function beginAgain() {
  conversation.forget();
  view.redraw([]);
}

function restart(isDeleted) {
  const work = async () => {
    if (isDeleted) await conversation.delete();
    keepUnsent(() => false);
    beginAgain();
    view.restoreFocus();
  };
  attempt(work, () => restart(isDeleted));
}

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  if (field.value.trim()) say(field.value.trim());
});

field.addEventListener("keydown", (event) => {
  // Enter also confirms a word in a Japanese or Chinese input method. Safari marks that only by key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  field.form.requestSubmit();
});

byId("restart").addEventListener("click", () => {
  byId("restarting").showModal();
  byId("stay").focus();
});
byId("restarting").addEventListener(
  "submit",
  ({ submitter }) => submitter.value && restart(submitter.value === "delete"),
);

// By the second click of a double one, another button may have moved under the pointer.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

if (host.isCorner) {
  byId("close").hidden = false;
  byId("close").addEventListener("click", () => host.close());
  host.onOpen(() => view.restoreFocus());
  // Keys pressed in a frame do not reach the page around it.
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !event.isComposing && !document.querySelector("dialog[open]")) host.close();
  });
}

await resume();
// A frame in the middle of a shop's page must not take the focus from it.
if (!isFramed || document.hasFocus()) view.restoreFocus();
