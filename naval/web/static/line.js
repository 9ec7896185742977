// The line to the server: scenes come by a socket, posts go in order, and any trouble is shown.

import { $ } from "./dom.js";

export const SILENCE = 4_500; // ms; the server speaks every 2 s, so after this the line is dead
const PATIENCE = 10_000; // for the answer to a request, before it is made again
const RETRY = 1_000;
const TRY_LATER = 1013; // how the server closes one socket too many

let deaf = false; // whether the scenes have stopped coming
let stuck = false; // whether a post is getting no answer
let unanswered = 0; // posts

function showTrouble() {
  const offline = deaf || stuck;
  document.body.classList.toggle("offline", offline);
  $("#offline").hidden = !offline;
  $("#unsent").hidden = !unanswered;
  $("#pending").hidden = !unanswered || offline;
}

let toast;

function say(words) {
  Object.assign($("#refused"), { textContent: words, hidden: false });
  clearTimeout(toast);
  toast = setTimeout(() => ($("#refused").hidden = true), 8_000);
}

// Posting

let posts = Promise.resolve();

// Gives whether it was done. It is sent until it is answered, and its id makes a repeat harmless.
export function post(address, fields, moment = "") {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const made = performance.now();
  unanswered += 1;
  showTrouble();
  posts = posts.then(async () => {
    const answer = await answerTo(`${address}?at=${moment}&id=${id}`, new URLSearchParams(fields));
    // When the game has only just moved on, the next scene explains it better than words would.
    const overtaken = answer.status === 409 && !stuck && performance.now() - made < RETRY;
    if (answer.refusal && !overtaken) say(answer.refusal);
    unanswered -= 1;
    stuck = false;
    showTrouble();
    if (page && !isListening()) catchUp();
    return !answer.refusal;
  });
  return posts;
}

async function answerTo(address, body) {
  const giveWarning = () => {
    stuck = true;
    showTrouble();
  };
  while (true) {
    const overdue = setTimeout(giveWarning, SILENCE);
    try {
      const reply = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE) });
      // Any other answer is a proxy's, whose server is away.
      if (reply.ok || reply.headers.has("Refusal")) return { status: reply.status, refusal: await reply.text() };
    } catch {
      // there is no connection
    } finally {
      clearTimeout(overdue);
    }
    giveWarning();
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

addEventListener("beforeunload", (event) => unanswered && (stuck || deaf) && event.preventDefault());

// Listening

let page, show, socket, timer;
let failures = 0; // sockets in a row that brought nothing, though the page itself could be fetched
let crowded = false;

// The server sends the whole scene whenever it changes, and an empty message while it does not.
export function follow(address, showScene) {
  page = address;
  show = showScene;
  listen();
  addEventListener("pagehide", hangUp);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || isListening() || catchUp());
}

const isListening = () => socket?.readyState === WebSocket.OPEN;

function listen() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${page}/scenes`);
  socket.onmessage = ({ data }) => {
    countFailures(0);
    heard(data);
    after(SILENCE, silent);
  };
  socket.onclose = ({ code }) => {
    crowded = code === TRY_LATER;
    after(RETRY, catchUp);
  };
  after(SILENCE, silent);
}

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function heard(html) {
  deaf = false;
  showTrouble();
  if (html) show(html);
}

function turnDeaf() {
  deaf = true;
  showTrouble();
}

function silent() {
  turnDeaf();
  catchUp();
}

// A socket does not say why it failed, so the page itself is asked for. That also keeps a game
// going behind a proxy that passes no sockets.
async function catchUp() {
  hangUp();
  after(SILENCE - RETRY, turnDeaf);
  try {
    const reply = await fetch(page, { signal: AbortSignal.timeout?.(PATIENCE) });
    if (reply.status >= 429) throw new Error(reply.statusText);
    heard(await reply.text());
    countFailures(failures + 1);
    listen();
  } catch {
    turnDeaf();
    countFailures(0);
    after(RETRY, catchUp);
  }
}

// Without a socket, nobody knows who is connected.
function countFailures(count) {
  failures = count;
  const polling = failures >= 3;
  $("#no-socket").hidden = !polling || crowded;
  $("#crowded").hidden = !polling || !crowded;
  document.body.classList.toggle("polling", polling);
  if (failures === 3) say($(crowded ? "#crowded" : "#no-socket").textContent);
}
