// Whatever a user wrote reaches the page through textContent, and never as HTML.

const KEPT_MESSAGES = 200;
const HEARTBEAT_MS = 20_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

const $ = (selector, parent = document) => parent.querySelector(selector);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const room = location.pathname.split("/")[2];
const messages = $("#messages");
const draft = $("#say input");
let socket;

const events = {
  history(all) {
    messages.replaceChildren(...all.map(render));
    messages.scrollTop = messages.scrollHeight;
  },
  message(message) {
    const following = messages.scrollHeight - messages.scrollTop - messages.clientHeight < 40;
    messages.append(render(message));
    if (messages.childElementCount > KEPT_MESSAGES) messages.firstElementChild.remove();
    if (following) messages.scrollTop = messages.scrollHeight;
  },
  presence(names) {
    $("#people").replaceChildren(...names.map(name => element("li", { textContent: name })));
  },
  tooFast(text) {
    draft.value ||= text;
    showStatus("Too fast: that message was not sent", true);
  },
};

function render({ author, text, millis }) {
  const article = $("#message").content.firstElementChild.cloneNode(true);
  const letters = [...author];
  $(".avatar", article).textContent = letters[0];
  article.style.setProperty("--hue", letters.reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)) % 360, 0));
  $(".author", article).textContent = author;
  $("time", article).textContent = new Date(millis).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  $(".text", article).textContent = text;
  return article;
}

function showStatus(text, online) {
  $("#status").textContent = text;
  $("#status").classList.toggle("online", online);
  $("#say button").disabled = !online;
}

function connect(name, retryMs = FIRST_RETRY_MS) {
  const query = new URLSearchParams({ name });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/rooms/${room}/socket?${query}`);

  // A dead connection can look open for minutes. The server answers "ping" without waking the room.
  let heard = false;
  const heartbeat = setInterval(() => {
    if (!heard) return reconnect();
    heard = false;
    socket.send("ping");
  }, HEARTBEAT_MS);

  function reconnect() {
    clearInterval(heartbeat);
    socket.onclose = socket.onmessage = null;
    socket.close();
    showStatus("Reconnecting…", false);
    events.presence([]);
    // The jitter keeps everyone from coming back at once after a restart.
    setTimeout(connect, retryMs * (0.5 + Math.random()), name, Math.min(2 * retryMs, LONGEST_RETRY_MS));
  }

  socket.onclose = reconnect;
  socket.onopen = () => {
    retryMs = FIRST_RETRY_MS;
    showStatus("Connected", true);
  };
  socket.onmessage = ({ data: frame }) => {
    heard = true;
    if (frame === "pong") return;
    const { type, data } = JSON.parse(frame);
    events[type](data);
  };
}

function start() {
  const name = sessionStorage.getItem("name");
  if (!name) return $("dialog").showModal();
  showStatus("Connecting…", false);
  connect(name);
  draft.focus();
}

$("#join").onsubmit = () => sessionStorage.setItem("name", $("#name").value.trim());
$("dialog").onclose = start;

$("#go").onsubmit = event => {
  event.preventDefault();
  location.assign(`/rooms/${$("#go input").value}`);
};

$("#say").onsubmit = event => {
  event.preventDefault();
  if (!draft.value.trim()) return;
  socket.send(`say ${draft.value.trim()}`);
  draft.value = "";
  showStatus("Connected", true);
};

document.title = `#${room} · CellJ chat`;
$("#room").textContent = room;
for (const name of new Set(["lobby", "ideas", "random", room])) {
  $("#rooms").append(element("a", { href: `/rooms/${name}`, textContent: name, ariaCurrent: name === room ? "page" : null }));
}
start();
