// Keeps the page equal to what the server sends, and posts what the player does.
// The rules and the words are all the server's.

const SILENCE = 4_500; // ms; the server speaks every 2 s, so after this the line is dead
const PATIENCE = 25_000; // for the answer to a request
const RETRY = 1_000;
const DOUBLE_TAP = 350;

const $ = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const on = (type, selector, handle) =>
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
const scene = $("#scene");

// Listening

let socket, timer;
let failures = 0; // sockets in a row that brought nothing, though the page itself could be fetched

// The server sends the whole scene whenever it changes, and an empty message while it does not.
function listen() {
  hangUp();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${scene.dataset.link}/scenes`);
  socket.onmessage = ({ data }) => {
    countFailures(0);
    after(SILENCE, silent);
    if (data) show(data);
  };
  socket.onclose = () => after(RETRY, catchUp);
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

const isListening = () => socket?.readyState === WebSocket.OPEN;

function silent() {
  $("#offline").hidden = false;
  catchUp();
}

// A socket does not say why it failed, so the page itself is asked for. That also keeps a game
// going behind a proxy that passes no sockets.
async function catchUp() {
  hangUp();
  try {
    const reply = await fetch(scene.dataset.link, { signal: AbortSignal.timeout?.(PATIENCE) });
    if (reply.status >= 429) throw new Error(reply.statusText);
    show(await reply.text());
    countFailures(failures + 1);
    listen();
  } catch {
    $("#offline").hidden = false;
    countFailures(0);
    after(RETRY, catchUp);
  }
}

// Without a socket, nobody knows who is connected.
function countFailures(count) {
  failures = count;
  const polling = failures >= 3;
  $("#no-socket").hidden = !polling;
  document.body.classList.toggle("polling", polling);
}

// Showing

function show(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const fresh = holder.content.querySelector("#scene");
  if (!fresh) return location.reload(); // the game or the seat is gone, and its page says so
  $("#offline").hidden = true;
  const { phase, moment } = scene.dataset;
  const focused = scene.contains(document.activeElement);
  patch(scene, fresh);
  document.title = scene.dataset.title;
  if (scene.dataset.moment !== moment) aimed = [];
  if (scene.dataset.phase !== phase) scrollTo(0, 0);
  if (focused && !scene.contains(document.activeElement)) $("h1").focus({ preventScroll: true });
  const slider = $("[type=range]:not(:focus)");
  if (slider) slider.value = slider.defaultValue;
  decorate();
}

// What has not changed is left alone, and so keeps its focus and does not animate again.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!fresh.children.length) {
    if (old.textContent !== fresh.textContent || old.children.length) old.textContent = fresh.textContent;
    return;
  }
  const kind = (element) => `${element.tagName}#${element.id}`;
  const wanted = [...fresh.children];
  const kinds = new Set(wanted.map(kind));
  for (const child of [...old.children]) if (!kinds.has(kind(child))) child.remove();
  wanted.forEach((child, place) => {
    const there = old.children[place] ?? null;
    if (there && kind(there) === kind(child)) patch(there, child);
    else old.insertBefore(child, there);
  });
  while (old.children.length > wanted.length) old.lastElementChild.remove();
}

// What only this page knows: where the player is aiming, and each map's stop for the Tab key.
function decorate() {
  for (const board of all(".board")) {
    const stop = stops[board.id] ?? 44;
    all("td button", board).forEach((cell, place) => (cell.tabIndex = place === stop ? 0 : -1));
  }
  if (!$("#battle")) return;
  for (const cell of all("#theirs td button")) {
    cell.ariaPressed = aimed.includes(cell.value) ? "true" : null;
  }
  $("#theirs table").ariaDisabled = due() ? null : "true";
  $("#aimed").textContent = aimed.join(" ");
  $(".fire").disabled = !due() || aimed.length !== due();
}

// Posting

let posts = Promise.resolve();
let toast;

// Posts go in order. Each address names the moment it is for, so a repeat does nothing.
function post(form, fields = []) {
  const address = `${scene.dataset.link}/${form.id}?at=${scene.dataset.moment}`;
  const request = { method: "POST", body: new URLSearchParams(fields) };
  posts = posts.then(async () => {
    try {
      const reply = await fetch(address, { ...request, signal: AbortSignal.timeout?.(PATIENCE) });
      const behind = reply.status === 409; // the game has moved on, which a socket will show
      if (reply.headers.has("Refusal") && !behind) refuse(await reply.text());
      else if (!isListening() || !(reply.ok || behind)) await catchUp();
    } catch {
      catchUp();
    }
  });
  return posts;
}

function refuse(why) {
  Object.assign($("#refused"), { textContent: why, hidden: false });
  clearTimeout(toast);
  toast = setTimeout(() => ($("#refused").hidden = true), 6_000);
}

on("submit", "#scene form", (form, event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  if (form.id === "fire") fire();
  else post(form, name ? [[name, value]] : []);
});

on("input", "[type=range]", async (slider) => {
  const { value } = slider;
  await posts;
  if (slider.value === value) post(slider.form, [["to", value]]);
});

// Firing. A finger aims first, as it may land on the wrong cell; a mouse or a key need not.

let aimed = [];
let aimedAt = 0;
let byFinger = false;
const due = () => Number($("#battle").dataset.due);

addEventListener("pointerdown", (event) => (byFinger = event.pointerType !== "mouse"));
addEventListener("keydown", () => (byFinger = false));

on("click", "#theirs.live table:not([aria-disabled]) button:not([aria-disabled])", (cell, event) => {
  const again = aimed.includes(cell.value);
  if (again && byFinger && event.timeStamp - aimedAt < DOUBLE_TAP) return;
  aimedAt = event.timeStamp;
  if (due() === 1) {
    aimed = [cell.value];
    if (again || !byFinger) fire();
  } else {
    aimed = again ? aimed.filter((name) => name !== cell.value) : [...aimed, cell.value].slice(-due());
  }
  decorate();
  if (aimed.length === due() && due() > 1 && event.detail === 0) $(".fire").focus();
});

function fire() {
  post($("#fire"), aimed.map((name) => ["cell", name]));
  if (document.activeElement === $(".fire")) $("#theirs [tabindex='0']").focus({ preventScroll: true });
}

// Placing. A ship follows the pointer, and the server says where it ends up.

let held;

on("click", "#placing .live td button", (cell) => {
  if (!held?.moved) post($("#place"), [["to", cell.value]]);
});

on("pointerdown", "#placing .live [data-ship]", (cell, event) => {
  const vessel = $(`[data-vessel="${cell.dataset.ship}"]`);
  held = { cell, vessel, x: event.clientX, y: event.clientY, moved: false };
});

addEventListener("pointermove", (event) => {
  if (!held) return;
  const side = $("#ours .ocean").clientWidth / 10;
  const [right, down] = [(event.clientX - held.x) / side, (event.clientY - held.y) / side];
  held.moved ||= Math.hypot(right, down) > 0.4;
  held.steps = [Math.round(down), Math.round(right)];
  if (!held.moved) return;
  held.vessel.classList.add("chosen");
  held.vessel.style.translate = `${right * 100}px ${down * 100}px`;
});

// Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
addEventListener("touchmove", (event) => held?.moved && event.preventDefault(), { passive: false });

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, async () => {
    if (!held) return;
    const { cell, vessel, moved, steps } = held;
    setTimeout(() => (held = null)); // after the click that may follow
    if (moved && type === "pointerup") {
      await post($("#place"), [["from", cell.value], ["to", beside(cell, ...steps).value]]);
    }
    vessel.style.translate = "";
  });
}

// The keyboard

const stops = {};
const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

// The cell so many rows down and columns to the right, or the nearest to it.
function beside(cell, down, right) {
  const nearest = (items, place) => items[Math.max(0, Math.min(items.length - 1, place))];
  const row = nearest(cell.closest("table").rows, cell.closest("tr").rowIndex + down);
  return nearest(row.cells, cell.parentElement.cellIndex + right).firstElementChild;
}

on("keydown", ".board td button", (cell, event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (!ARROWS[event.key] || event.altKey) return;
  event.preventDefault();
  beside(cell, ...ARROWS[event.key]).focus();
});

on("focusin", ".board td button", (cell) => {
  const board = cell.closest(".board");
  stops[board.id] = all("td button", board).indexOf(cell);
  decorate();
});

// The other forms

on("change", "[data-excludes]", (box) => {
  for (const other of all("[data-excludes]")) {
    if (box.checked && box.dataset.excludes.split(" ").includes(other.value)) other.checked = false;
  }
});

on("click", "[data-copy]", (button) => {
  document.getElementById(button.dataset.copy).select();
  // navigator.clipboard is missing over plain HTTP, as on a home network.
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});

if (scene) {
  decorate();
  addEventListener("pageshow", listen);
  addEventListener("pagehide", hangUp);
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || isListening() || catchUp());
}
