// Keeps a page up with Fray, and says when it is not.
"use strict";

const SILENCE_MS = 7000;
const RETRY_MS = 1000;
const LOST = "Not up to date: reconnecting… If this lasts, ask the GM for the link.";
const SHUT_OUT = "Not up to date: this link no longer works. Ask the GM for the new one.";

function warn(words) {
  fill("stale", words, () => [words]);
  document.body.classList.toggle("stale", Boolean(words));
}

// `show` gets the board, and for a seat its own character. Each connection starts with all of both. `onLoss` is called
// once the warning has taken its room.
function follow(show, onLoss = () => {}) {
  let source = null;
  let timer;
  let reason = LOST;

  function later(task, delay) {
    clearTimeout(timer);
    timer = setTimeout(task, delay);
  }

  function hangUp() {
    if (source) source.close();
    source = null;
    clearTimeout(timer);
    warn(reason);
    onLoss();
  }

  function lost() {
    // An error of the feed does not say whether Fray is away or has refused the link.
    const wasRefused = source.readyState === EventSource.CLOSED;
    hangUp();
    later(connect, RETRY_MS);
    if (!wasRefused) return;
    const noteWhy = ({ status }) => {
      reason = status === 404 ? SHUT_OUT : LOST;
      if (!source) warn(reason);
    };
    fetch("state", { method: "HEAD" }).then(noteWhy, () => noteWhy({}));
  }

  function connect() {
    if (source) source.close();
    source = new EventSource("events");
    source.addEventListener("error", lost);
    source.addEventListener("beat", () => later(lost, SILENCE_MS));
    source.addEventListener("message", ({ data }) => {
      const { board, current, me } = JSON.parse(data);
      reason = LOST;
      later(lost, SILENCE_MS);
      warn(current ? "" : "Not up to date: the campaign cannot be read just now.");
      show(board, me);
    });
    later(lost, SILENCE_MS);
  }

  // A browser allows only six connections to one server, so a tab out of sight gives its own up.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
  addEventListener("online", connect);
  connect();
}
