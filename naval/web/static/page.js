// What every page does: second taps, plain forms, the list of games, and links to copy.

import { $, all, on } from "./dom.js";
import { SILENCE, post } from "./line.js";

// A second tap is for what the first one touched. If that has gone, even with its whole page,
// then whatever took its place is not pressed.

const SECOND_TAP = 700; // ms
const FINGER = 24; // px
let touched = null;

function dropSecondTap(event) {
  if (!event.detail) return; // it came from a key
  const tap = { x: event.clientX, y: event.clientY, time: Date.now() };
  const first = JSON.parse(sessionStorage.getItem("tap"));
  const isSecond = first && tap.time - first.time < SECOND_TAP && Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER;
  if (isSecond && !touched?.getClientRects().length) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    touched = event.target.closest("button, a, summary") ?? event.target;
    sessionStorage.setItem("tap", JSON.stringify(tap));
  }
}

addEventListener("click", dropSecondTap, { capture: true });

// The back button must show the games as they are now.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// The forms that lead to another page

on("submit", "form[method=post]", () => {
  $("#pending").hidden = false;
  setTimeout(() => {
    $("#pending").hidden = true;
    $("#offline").hidden = false;
  }, SILENCE);
});

on("change", "[data-excludes]", (box) => {
  for (const other of all("[data-excludes]")) {
    if (box.checked && box.dataset.excludes.split(" ").includes(other.value)) other.checked = false;
  }
});

// What was filled in is carried over a switch of language.

const fields = all("form[method=post] input:not([type=hidden])");

on("click", ".switch", () => {
  const filled = fields.map(({ value, checked }) => ({ value, checked }));
  sessionStorage.setItem(location.pathname, JSON.stringify(filled));
});

JSON.parse(sessionStorage.getItem(location.pathname))?.forEach((filled, place) => Object.assign(fields[place] ?? {}, filled));
sessionStorage.removeItem(location.pathname);

// Your games. One that is removed keeps its place until the next visit, and can be put back.

for (const time of all("time")) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}

on("click", ".listing button", async (button) => {
  const listing = button.parentElement;
  if (!(await post(listing.dataset.address, [["listed", button.value]]))) return;
  listing.closest("li").classList.toggle("removed", button.value === "no");
  for (const each of listing.children) each.hidden = each === button;
  listing.querySelector("button:not([hidden])").focus();
});

// Links to copy

on("click", "#elsewhere", () => $("dialog").showModal());

on("click", "[data-copy]", (button) => {
  document.getElementById(button.dataset.copy).select();
  // navigator.clipboard is missing over plain HTTP, as on a home network.
  if (document.execCommand("copy")) button.textContent = button.dataset.done;
});
