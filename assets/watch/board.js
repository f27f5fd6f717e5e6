// Draws the parts of the board that the table's page and a seat's share. Every word goes in as a text node, so no name
// can become markup. All the scripts keep to what Chromium 68 knows, since televisions are never updated.
"use strict";

const part = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

function tappable(className, onTap, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", onTap);
  return element;
}

function refill(element, children) {
  element.textContent = "";
  element.append(...children.filter(Boolean));
}

// A part is rebuilt only when it changes, so a card makes its entrance once, and what is half typed stays.
const drawn = new Map();
function fill(id, value, draw) {
  const text = JSON.stringify(value);
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  refill(part(id), draw());
}

function meter({ name, value, max, temporary }) {
  const filled = make("span", "fill");
  filled.style.width = `${max ? Math.min(100, (100 * value) / max) : 0}%`;
  const figures = `${value}/${max === null ? "∞" : max}${temporary ? ` +${temporary}` : ""}`;
  const label = make("span", "figures", make("small", "", `${name} `), figures);
  return make("div", `meter ${name.toLowerCase()}`, make("span", "bar", filled), label);
}

function deathSaves({ passed, failed }) {
  const pips = (count, mark) => mark.repeat(count) + "○".repeat(Math.max(0, 3 - count));
  const saves = make("span", "saves", make("span", "passed", pips(passed, "✓")), " ", make("span", "failed", pips(failed, "✗")));
  saves.setAttribute("aria-label", `death saves: ${passed} passed, ${failed} failed`);
  return saves;
}

// What the meters do not say: how near death it is, and its stance.
function remarks({ state, death_saves, stance }) {
  return [
    (death_saves || ["stable", "dead"].includes(state)) && make("span", "state", state),
    death_saves && deathSaves(death_saves),
    stance && make("span", "stance", `${stance} stance`),
  ];
}

const NO_MEANING = "Ask the GM what it does.";
// A television has nobody to put a meaning away.
const MEANING_MS = 20000;
let meanings = new Map();
let meaningTimer;

function explain(name) {
  clearTimeout(meaningTimer);
  const words = name && (meanings.get(name) || NO_MEANING);
  fill("meaning", [name, words], () => [name && tappable("", () => explain(null), make("b", "", name), words)]);
  if (name) meaningTimer = setTimeout(() => explain(null), MEANING_MS);
}

function row(piece) {
  const { name, side, acting, next, state, conditions, meters = [] } = piece;
  const chips = conditions.map((condition) => tappable("condition", () => explain(condition), condition));
  const title = make("span", "name", name, side === "ally" && make("small", "side", "ally"), next && make("small", "", " next"));
  const item = make(
    "li",
    `${side} ${state}${name.length > 18 ? " long" : ""}`,
    make("div", "who", title, make("div", "conditions", ...remarks(piece), ...chips)),
    make("div", "health", ...(meters.length > 0 ? meters.map(meter) : [make("span", "state", state)])),
  );
  item.dataset.name = name;
  if (acting) item.setAttribute("aria-current", "true");
  return item;
}

// An L5R card names wounds, where a Resolve result's says what it does.
function namedOn({ name, effect }) {
  return [...meanings].filter(([condition]) => condition !== name && effect.includes(condition));
}

function card(carded, isOld, isLatest) {
  const { round, who, heading, name, effect, line } = carded;
  return make(
    "article",
    isOld || !isLatest ? "old" : "",
    make("p", "heading", make("span", "whose", who), ` · ${heading}`, isOld && round > 0 && ` · round ${round}`),
    make("h2", "", name),
    make("p", "effect", effect),
    ...namedOn(carded).map(([condition, words]) => make("p", "gloss", `${condition}: ${words}`)),
    make("blockquote", "", line),
  );
}

function owedRoll({ who, roll, choice }) {
  return make("li", "", make("b", "whose", who), ` to ${choice ? "choose" : "roll"}: ${roll}`);
}

function showBoard(board, owed) {
  const { round, creatures, cards } = board;
  meanings = new Map(Object.entries(board.meanings));
  fill("owed", owed, () => owed.map(owedRoll));
  fill("card", [cards, round, cards.map(namedOn)], () => cards.map((each, place) => card(each, each.round < round, place === 0)));
  fill("order", creatures, () => creatures.map(row));
}
