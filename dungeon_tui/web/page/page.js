// Runs after textual-serve's script, which opens the terminal on load from these data attributes.
const terminal = document.getElementById("terminal");
terminal.dataset.sessionWebsocketUrl = new URL("ws", location.href).href.replace(/^http/, "ws");

// The size that fits the roomy layout if the window allows, and 80 by 24 if not. A cell is about 0.6 by 1.35 em.
const fitting = (columns, rows) => Math.floor(Math.min(innerWidth / columns / 0.61, innerHeight / rows / 1.36));
terminal.dataset.fontSize = fitting(140, 40) >= 12 ? fitting(140, 40) : Math.max(fitting(84, 25), 6);

// Keys reach the game only while the terminal has the focus. Without it, F1 and Tab would be the browser's.
const focusGame = () => terminal.querySelector("textarea").focus();
terminal.addEventListener("mousedown", (event) => {
  event.preventDefault();
  focusGame();
});

// The terminal copies through navigator.clipboard, which a page on plain HTTP lacks. The older command works on both.
function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill, true);
  if (!copied) offerToCopy(text);
}
Object.defineProperty(navigator, "clipboard", { value: { writeText: async (text) => copy(text) } });

function offerToCopy(text) {
  const box = document.getElementById("uncopied");
  box.value = text;
  document.getElementById("by-hand").showModal();
  box.select();
}

// The game asks for a download by opening its address. The terminal would use a pop-up, which browsers may block.
function downloadIfAsked(event) {
  if (typeof event.data !== "string") return;
  const [kind, details] = JSON.parse(event.data);
  if (kind !== "open_url") return;
  event.stopImmediatePropagation();
  const link = document.createElement("a");
  link.href = details.url;
  link.download = "";
  link.click();
}

// The terminal's script keeps its socket to itself, and only the socket knows why it was closed.
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    let opened = false;
    this.addEventListener("open", () => {
      opened = true;
      focusGame();
    });
    this.addEventListener("message", downloadIfAsked);
    this.addEventListener("close", ({ reason }) => {
      const usual = opened ? "You have left the dungeon." : "Cannot connect. The game needs its server, and a cookie.";
      document.getElementById("why").textContent = reason || usual;
      requestAnimationFrame(() => document.getElementById("again").focus());
    });
  }

  // It also reports focus and size before the socket opens and after it closes.
  send(message) {
    if (this.readyState === this.OPEN) super.send(message);
  }
};

// Cells are measured once, so the font must be there first.
const openTerminal = window.onload;
window.onload = () => document.fonts.load('16px "Roboto Mono"').finally(openTerminal);
