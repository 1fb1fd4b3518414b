// The server draws and escapes everything. This swaps in the regions that it sends, and shows the player's own hero.
"use strict";

const HERO_KEY = "dungeon-tui-hero";
const RETRY_MS = 1000;
const SILENCE_MS = 10000; // The server speaks every few seconds, even with no news.
const OUT_OF_TOUCH = "Out of touch with the table, so this may be old news. Trying again…";
const EXPIRED = "This link has expired. Ask the game master for the new one.";

const byId = (id) => document.getElementById(id);
const drawn = {};
let chosen = "";
try {
  chosen = localStorage.getItem(HERO_KEY) ?? "";
} catch {
  // A browser that blocks storage throws. The choice then lasts until the page is closed.
}

function choose(name) {
  chosen = name;
  refresh();
  try {
    localStorage.setItem(HERO_KEY, name);
  } catch {
    // As above.
  }
}

// The choice is kept while its hero is away from the table, as an undo may bring them back.
function refresh() {
  const picker = document.querySelector("#picker select");
  const hero = picker && [...picker.options].some((option) => option.value === chosen) ? chosen : "";
  if (picker) picker.value = hero;
  for (const part of document.querySelectorAll("[data-hero]")) part.hidden = part.dataset.hero !== hero;
  for (const link of document.querySelectorAll("nav a")) {
    link.hidden = Boolean(link.hash) && !byId(link.hash.slice(1)).firstElementChild;
  }
  document.title = document.querySelector("h1").textContent;
}

function centreTheMap() {
  const chart = document.querySelector(".chart");
  const here = chart?.querySelector(".here")?.getBBox();
  if (here) chart.scrollTo(here.x + (here.width - chart.clientWidth) / 2, here.y + (here.height - chart.clientHeight) / 2);
}

function show(regions) {
  const changed = Object.keys(regions).filter((name) => regions[name] !== drawn[name]);
  for (const name of changed) byId(name).innerHTML = drawn[name] = regions[name];
  if (changed.length) refresh();
  if (changed.includes("map")) centreTheMap();
}

function warn(words) {
  const banner = byId("connection");
  if (banner.textContent !== words) banner.textContent = words;
  banner.hidden = !words;
}

function connect() {
  const address = new URL("news", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  let watchdog = setTimeout(giveUp, SILENCE_MS);

  // A socket whose network has gone may take minutes to close, so it is not waited for.
  async function giveUp() {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
    if (byId("connection").hidden) warn(OUT_OF_TOUCH);
    while (!(await isServed())) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    setTimeout(connect, RETRY_MS / 4);
  }

  socket.onclose = giveUp;
  socket.onmessage = (message) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(giveUp, SILENCE_MS);
    warn("");
    show(JSON.parse(message.data));
  };
}

// A websocket never says why it was refused, and browsers slow down one that keeps failing. So the page itself is asked for.
async function isServed() {
  try {
    const reply = await fetch("./", { method: "HEAD", signal: AbortSignal.timeout?.(SILENCE_MS) });
    warn(reply.status === 404 ? EXPIRED : OUT_OF_TOUCH);
    return reply.ok;
  } catch {
    return false;
  }
}

document.addEventListener("change", (event) => choose(event.target.value));
document.addEventListener("click", (event) => {
  if (!event.target.matches("button")) return;
  choose(event.target.value);
  const name = document.querySelector(".mine:not([hidden]) h2");
  name.tabIndex = -1;
  name.focus({ preventScroll: true }); // The button that had the focus is now hidden.
});
refresh();
centreTheMap();
connect();
