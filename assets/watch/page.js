// Draws the board that Fray sends. Every word goes in as a text node, so no name can become markup.
"use strict";

const SILENCE_MS = 7000;
const RETRY_MS = 1000;
// The columns of the order and the size of its rows, from the best down.
const LAYOUTS = [[1, 1.3], [1, 1.2], [1, 1.1], [1, 1], [1, 0.9], [1, 0.8], [2, 0.8], [2, 0.7], [2, 0.62]];

const part = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function meter({ name, value, max, temporary }) {
  const fill = make("span", "fill");
  fill.style.width = `${max ? Math.min(100, (100 * value) / max) : 0}%`;
  const figures = `${value}/${max ?? "∞"}${temporary ? ` +${temporary}` : ""}`;
  const label = make("span", "figures", make("small", "", `${name} `), figures);
  return make("div", `meter ${name.toLowerCase()}`, make("span", "bar", fill), label);
}

function deathSaves({ passed, failed }) {
  const pips = (count, mark) => mark.repeat(count) + "○".repeat(Math.max(0, 3 - count));
  const saves = make("span", "saves", make("span", "passed", pips(passed, "✓")), " ", make("span", "failed", pips(failed, "✗")));
  saves.setAttribute("aria-label", `death saves: ${passed} passed, ${failed} failed`);
  return saves;
}

function row({ name, side, acting, next, state, stance, conditions, meters = [], death_saves }) {
  const word = make("span", "state", state);
  const remarks = make(
    "div",
    "conditions",
    (death_saves || ["stable", "dead"].includes(state)) && word,
    death_saves && deathSaves(death_saves),
    stance && make("span", "stance", `${stance} stance`),
    ...conditions.map((condition) => make("span", "condition", condition)),
  );
  const item = make(
    "li",
    `${side} ${state}${name.length > 18 ? " long" : ""}`,
    make("div", "who", make("span", "name", name, next && make("small", "", " next")), remarks),
    make("div", "health", ...(meters.length > 0 ? meters.map(meter) : [word])),
  );
  if (acting) item.setAttribute("aria-current", "true");
  return item;
}

function card({ round, who, heading, name, effect, line }, isOld) {
  return make(
    "article",
    isOld ? "old" : "",
    make("p", "heading", `${who} · ${heading}`, isOld && round > 0 && ` · round ${round}`),
    make("h2", "", name),
    make("p", "effect", effect),
    make("blockquote", "", line),
  );
}

// A part is rebuilt only when it changes, so that a card makes its entrance once.
const drawn = new Map();
function fill(id, value, draw) {
  const text = JSON.stringify(value);
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  part(id).replaceChildren(...draw(value));
}

function show({ round, turn, next, creatures, owed, card: latest }) {
  fill("round", round, () => (round > 0 ? [`Round ${round}`] : []));
  fill("turn", [turn, round > 0], () => [turn ?? (round > 0 ? "Between turns" : "No fight yet")]);
  fill("next", next, () => (next ? [make("small", "", "Next "), next] : []));
  fill("owed", owed, () => owed.map(({ who, roll }) => make("li", "", make("b", "", who), ` to roll: ${roll}`)));
  const isOld = latest?.round < round;
  fill("card", [latest, isOld], () => (latest ? [card(latest, isOld)] : []));
  fill("order", creatures, () => creatures.map(row));
  document.body.classList.toggle("quiet", !latest && owed.length === 0);
  fit();
}

// A television cannot be scrolled. Its rows shrink, then take two columns, and then the least wanted are left off.
function fit() {
  const order = part("order");
  const rows = [...order.children];
  const overflows = () => order.scrollHeight > order.clientHeight + 1;
  rows.forEach((item) => (item.hidden = false));
  for (const [columns, scale] of LAYOUTS) {
    order.style.setProperty("--columns", columns);
    order.style.setProperty("--rows", Math.max(1, Math.ceil(rows.length / columns)));
    order.style.setProperty("--scale", scale);
    if (!overflows()) break;
  }
  const acting = Math.max(0, rows.findIndex((item) => item.hasAttribute("aria-current")));
  const worth = (item) => 2 * item.matches(".pc, [aria-current]") + !item.matches(".down");
  const spare = [...rows.slice(acting), ...rows.slice(0, acting)].reverse().sort((a, b) => worth(a) - worth(b));
  let leftOff = 0;
  while (overflows() && leftOff < spare.length) {
    // Measuring is slow, so a great crowd goes in batches.
    const batch = Math.max(1, spare.length - leftOff - 80);
    spare.slice(leftOff, (leftOff += batch)).forEach((item) => (item.hidden = true));
    order.style.setProperty("--rows", Math.max(1, Math.ceil((rows.length - leftOff) / 2)));
  }
  fill("more", leftOff, () => (leftOff > 0 ? [`and ${leftOff} more`] : []));
}

function warn(words) {
  fill("stale", words, () => (words ? [words] : []));
  document.body.classList.toggle("stale", Boolean(words));
}

let source;
let timer;

function later(task, delay) {
  clearTimeout(timer);
  timer = setTimeout(task, delay);
}

function lost() {
  source.close();
  warn("Not up to date: reconnecting… If this lasts, ask the GM for the link.");
  later(connect, RETRY_MS);
}

function connect() {
  source?.close();
  source = new EventSource("events");
  source.addEventListener("error", lost);
  source.addEventListener("beat", () => later(lost, SILENCE_MS));
  source.addEventListener("message", ({ data }) => {
    const { board, current } = JSON.parse(data);
    warn(current ? "" : "Not up to date: the campaign cannot be read just now.");
    show(board);
    later(lost, SILENCE_MS);
  });
  later(lost, SILENCE_MS);
}

// A browser allows only six connections to one server, so a tab out of sight gives its own up.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return connect();
  source.close();
  clearTimeout(timer);
  warn("Not up to date: reconnecting…");
});
addEventListener("resize", fit);
document.documentElement.classList.toggle("overlay", new URLSearchParams(location.search).has("overlay"));
connect();
