// The controls of a question. Each takes what Fray says of it, and a function that sends an answer's text.
"use strict";

const SYMBOLS = { S: ["✓", "success"], E: ["✸", "explosive success"], O: ["◎", "opportunity"], T: ["▲", "strife"] };

const REFUSAL_MS = 8000;

function say(id, words) {
  fill(id, words, () => [words]);
}

const timers = new Map();
function sayFor(milliseconds, id, words) {
  say(id, words);
  clearTimeout(timers.get(id));
  timers.set(id, setTimeout(() => say(id, ""), milliseconds));
}

// A refusal outlasts its question, since it may say that the question has gone.
const refuse = (why) => sayFor(REFUSAL_MS, "refused", why);

const sign = (mark) => make("span", `mark ${mark}`, SYMBOLS[mark][0]);
// Fray spells L5R's dice in letters, as `[ST O blank]`.
const withSigns = (text) => text.replace(/\[([SEOT ]|blank)+\]/g, (dice) => dice.replace(/[SEOT]/g, (mark) => SYMBOLS[mark][0]));
const across = (...children) => make("div", "across", ...children);
const spaced = (...parts) => parts.filter(Boolean).join(" ");

function labelled(className, { label, detail }, onTap) {
  return tappable(className, onTap, make("b", "", label), detail && make("small", "", detail));
}

// Buttons of which up to `most` are down. One more lifts the one that has been down longest.
function toggles(buttons, most, onChange) {
  const down = [];
  const refresh = () => {
    buttons.forEach((button, place) => button.setAttribute("aria-pressed", down.includes(place)));
    onChange([...down].sort((one, other) => one - other));
  };
  const toggle = (place) => {
    if (down.includes(place)) down.splice(down.indexOf(place), 1);
    else if (down.push(place) > most) down.shift();
    refresh();
  };
  buttons.forEach((button, place) => button.addEventListener("click", () => toggle(place)));
  refresh();
}

// A field for a whole number, with its button.
function numberField(label, send) {
  const field = make("input", "");
  Object.assign(field, { inputMode: "numeric", autocomplete: "off", placeholder: label, maxLength: 8 });
  field.setAttribute("aria-label", label);
  const button = make("button", "main", "Send");
  button.disabled = true;
  field.addEventListener("input", () => (button.disabled = !field.value.trim()));
  const form = make("form", "across", field, button);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = field.value.trim();
    if (/^-?\d+$/.test(typed)) send(typed);
    else refuse("Give a whole number, such as 14.");
  });
  return form;
}

// An answer that looks like a slip goes only when it is given twice running. `doubt` says why, or nothing.
function unlessASlip(doubt, send) {
  let doubted = null;
  return (answer) => {
    const why = doubt(answer);
    if (!why || answer === doubted) return send(answer);
    doubted = answer;
    refuse(`${why} If that is right, send it again.`);
  };
}

function rollControl({ typed, ways, range }, send) {
  const doubt = (total) => range && (total < range[0] || total > range[1]) && `Those dice give ${range[0]} to ${range[1]}.`;
  let way = "";
  const choose = (place) => {
    way = ways[place].answer;
    buttons.forEach((button, each) => button.setAttribute("aria-pressed", each === place));
  };
  const buttons = ways.map((each, place) => labelled("choice", each, () => choose(place)));
  if (ways.length > 0) choose(0);
  return [
    ways.length > 0 && across(...buttons),
    numberField(typed, unlessASlip(doubt, (total) => send(spaced(way, total)))),
    tappable("roll", () => send(way && `${way} roll`), "Roll for me"),
  ];
}

function buttonsControl({ buttons }, send) {
  return [across(...buttons.map((each) => labelled("main", each, () => send(each.answer))))];
}

function pickControl({ count, choices }, send) {
  let picked = [];
  const confirm = tappable("main confirm", () => send(spaced(...picked.map((place) => choices[place].answer))));
  const buttons = choices.map((each) => labelled("choice", each, () => {}));
  toggles(buttons, count, (places) => {
    picked = places;
    confirm.disabled = places.length !== count;
    confirm.textContent = confirm.disabled ? `Pick ${count}` : `Send: ${places.map((place) => choices[place].label).join(", ")}`;
  });
  const areShort = choices.every(({ label, detail }) => label.length < 4 && !detail);
  return [make("div", areShort ? "tiles" : "list", ...buttons), confirm];
}

// A count with a button on each side. `change` is asked for one more or one fewer, and gives the count.
function stepper(name, change) {
  const count = make("output", "", "0");
  const button = (label, shown, by) => {
    const element = tappable("step", () => (count.textContent = change(by)), shown);
    element.setAttribute("aria-label", `${label} ${name}`);
    return element;
  };
  return make("span", "stepper", button("fewer", "−", -1), count, button("more", "+", 1));
}

function symbolsControl(_, send) {
  const kept = { S: 0, O: 0, T: 0 };
  const counter = (mark) => {
    const name = SYMBOLS[mark][1];
    const change = (by) => (kept[mark] = Math.max(0, kept[mark] + by));
    return make("div", "counted", make("span", "", sign(mark), ` ${name}`), stepper(name, change));
  };
  const answer = () => spaced(...Object.keys(kept).map((mark) => kept[mark] + mark));
  const sendKept = unlessASlip(() => Object.values(kept).every((count) => count === 0) && "You have counted no symbols.", send);
  return [
    tappable("roll", () => send(""), "Roll for me"),
    make("p", "note", "Or roll your own dice, and give what you keep, explosions included:"),
    ...Object.keys(kept).map(counter),
    tappable("main", () => sendKept(answer()), "Send what I kept"),
  ];
}

function facesControl({ faces, most }, send) {
  const held = [];
  const counter = ({ label, answer }) => {
    const change = (by) => {
      if (by > 0 && held.length < most) held.push(answer);
      if (by < 0 && held.includes(answer)) held.splice(held.indexOf(answer), 1);
      return held.filter((each) => each === answer).length;
    };
    return make("div", "counted", make("span", "", ...[...answer].map(sign), ` ${label}`), stepper(label, change));
  };
  const sendHeld = unlessASlip(() => held.length === 0 && "You have counted no dice.", send);
  return [
    tappable("roll", () => send(""), "Roll for me"),
    make("p", "note", "Or roll your own dice, and count those that you hold:"),
    ...faces.map(counter),
    tappable("main", () => sendHeld(spaced(...held) || "none"), "Send what I hold"),
  ];
}

function die({ kind, marks, can_be_picked }) {
  const signs = [...marks].map(sign);
  const button = tappable(`die ${kind}`, () => {}, make("span", "signs", ...signs), make("small", "", kind));
  button.setAttribute("aria-label", `${kind} die: ${[...marks].map((mark) => SYMBOLS[mark][1]).join(", ") || "blank"}`);
  button.disabled = !can_be_picked;
  return button;
}

function diceControl({ dice, least, most, uses }, send) {
  let picked = [];
  const places = () => spaced(...picked.map((place) => String(place + 1)));
  const confirms = uses.map(({ answer }) => tappable("main confirm", () => send(spaced(answer, places() || "none"))));
  const tally = make("p", "tally");
  const buttons = dice.map(die);
  toggles(buttons, most, (down) => {
    picked = down;
    const marks = [...down.map((place) => dice[place].marks).join("")];
    const count = (mark) => marks.filter((each) => each === mark).length;
    const sum = (mark) => make("span", "", sign(mark), ` ${count(mark)} ${SYMBOLS[mark][1]}`);
    refill(tally, Object.keys(SYMBOLS).map(sum));
    confirms.forEach((confirm, place) => {
      confirm.disabled = down.length < least;
      confirm.textContent = spaced(uses[place].label, !confirm.disabled && `${down.length || "none"}`);
    });
  });
  return [make("div", "tiles", ...buttons), tally, across(...confirms)];
}

function spendControl({ opportunities, wares }, send) {
  const bought = [];
  const left = () => opportunities - bought.reduce((sum, { ware }) => sum + ware.cost, 0);
  const spend = () => {
    const unaimed = bought.find(({ ware, aim }) => ware.aims.length > 0 && !aim.value);
    if (unaimed) return refuse(`Pick whom or what ${unaimed.ware.label} is for.`);
    return send(spaced(...bought.map(({ ware, aim }) => aim.value || ware.answer)) || "none");
  };
  const confirm = tappable("main confirm", spend);
  const refresh = () => (confirm.textContent = bought.length > 0 ? `Spend ${opportunities - left()} of ${opportunities}` : "Spend none");
  const offer = (ware) => {
    const aim = make("select", "", ware.aims.length > 1 && new Option("Pick one…", ""), ...ware.aims.map(({ label, answer }) => new Option(label, answer)));
    aim.setAttribute("aria-label", `${ware.label}: at whom or what`);
    const own = () => bought.filter((each) => each.ware === ware);
    const change = (by) => {
      if (by > 0 && ware.cost <= left() && own().length < ware.most) bought.push({ ware, aim });
      if (by < 0 && own().length > 0) bought.splice(bought.lastIndexOf(own().pop()), 1);
      refresh();
      return own().length;
    };
    const about = make("span", "", make("b", "", ware.label), ` ◎${ware.cost}`, make("small", "", ware.detail), ware.aims.length > 0 && aim);
    return make("div", "counted", about, stepper(ware.label, change));
  };
  refresh();
  return [...wares.map(offer), confirm];
}

const CONTROLS = {
  roll: rollControl,
  number: ({ most }, send) => [numberField(`0 to ${most}`, send)],
  buttons: buttonsControl,
  pick: pickControl,
  symbols: symbolsControl,
  faces: facesControl,
  dice: diceControl,
  spend: spendControl,
};
