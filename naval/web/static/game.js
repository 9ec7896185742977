// Keeps the page equal to what the server sends, and posts what the player does.
// The rules and the words are all the server's.

import { $, all, on, patch } from "./dom.js";
import { follow, post } from "./line.js";
import "./page.js";

const DOUBLE_TAP = 350; // ms
const scene = $("#scene");

// Showing

let told = all(".banner").map((banner) => banner.id); // sinkings from before this page was loaded

function show(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  const fresh = holder.content.querySelector("#scene");
  if (!fresh) return location.reload(); // the game or the seat is gone, and its page says so
  const { phase, moment } = scene.dataset;
  const focused = scene.contains(document.activeElement);
  patch(scene, fresh);
  document.title = scene.dataset.title;
  if (scene.dataset.moment !== moment) aimed = [];
  if (scene.dataset.phase !== phase) {
    told = [];
    scrollTo(0, 0);
  }
  if (focused && !scene.contains(document.activeElement)) $("h1").focus({ preventScroll: true });
  const slider = $("[type=range]:not(:focus)");
  if (slider) slider.value = slider.defaultValue;
  decorate();
}

// What only this page knows: what is on its way to the server, which sinkings are news, where the
// player is aiming, and each map's stop for the Tab key.
function decorate() {
  for (const form of all("form", scene)) form.ariaBusy = sending.includes(form.id) ? "true" : null;
  for (const banner of all(".banner")) banner.classList.toggle("fresh", !told.includes(banner.id));
  for (const board of all(".board")) {
    const stop = stops[board.id] ?? 44;
    all("td button", board).forEach((cell, place) => (cell.tabIndex = place === stop ? 0 : -1));
  }
  if (!$("#fire")) return;
  for (const cell of all("#theirs td button")) {
    cell.ariaPressed = aimed.includes(cell.value) ? "true" : null;
  }
  $("#theirs table").ariaDisabled = due() && !sending.includes("fire") ? null : "true";
  $("#aimed").textContent = aimed.join(" ");
  $(".fire").disabled = !due() || aimed.length !== due();
}

// Posting

const sending = []; // the verbs that have no answer yet
let answered; // the promise of the last one's

// A form's id is its verb. It is not sent again meanwhile, unless doing it twice makes sense.
async function send(form, fields = []) {
  if (sending.includes(form.id) && !form.hasAttribute("data-repeats")) return;
  sending.push(form.id);
  decorate();
  answered = post(`${scene.dataset.link}/${form.id}`, fields, scene.dataset.moment);
  await answered;
  sending.shift();
  decorate();
}

on("submit", "#scene form", (form, event) => {
  event.preventDefault();
  const { name, value } = event.submitter ?? {};
  if (form.id === "fire") fire();
  else send(form, name ? [[name, value]] : []);
});

// While the slider is dragged, only the place that it has reached is sent.
on("input", "[type=range]", async (slider) => {
  const { value } = slider;
  await answered;
  if (slider.value === value) send(slider.form, [["to", value]]);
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
  send($("#fire"), aimed.map((name) => ["cell", name]));
  if (document.activeElement === $(".fire")) $("#theirs [tabindex='0']").focus({ preventScroll: true });
}

// The confirmation of Resign lies over Fire, so it must not stay there unnoticed.
on("click", "#battle .board", () => $("#give-up")?.removeAttribute("open"));

// Placing. A ship follows the pointer, and the server says where it ends up.

let held;

on("click", "#placing .live td button", (cell) => {
  if (!held?.moved) send($("#place"), [["to", cell.value]]);
});

on("pointerdown", "#placing .live [data-ship]", (cell, event) => {
  const vessel = $(`[data-vessel="${cell.dataset.ship}"]`);
  if (vessel.style.translate) return; // it has left this cell, but the server has yet to say so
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
      await send($("#place"), [["from", cell.value], ["to", beside(cell, ...steps).value]]);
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

// These work wherever the focus is, unless it is in a field.
on("keydown", "body", (body, event) => {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest("input, dialog")) return;
  const cell = $(".live [tabindex='0']");
  if (cell && event.key.startsWith("Arrow")) {
    event.preventDefault();
    cell.focus();
  }
  all("[aria-keyshortcuts]").find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toLowerCase())?.click();
});

on("focusin", ".board td button", (cell) => {
  const board = cell.closest(".board");
  stops[board.id] = all("td button", board).indexOf(cell);
  decorate();
});

decorate();
follow(scene.dataset.link, show);
