// A player's own page: their character first, and whatever they can do.
"use strict";

// A finger that was already on its way down was meant for what stood there before.
const SETTLE_MS = 400;
const REPLY_MS = 8000;
const ROLLED_MS = 45000;
const UNSENT = "That may not have arrived. Try again: it cannot count twice.";

// Sends one move. Its controls stay off once it has counted, until the feed takes them away.
async function post(move, body, controls, title, receipt = "") {
  refuse("");
  controls.disabled = true;
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), REPLY_MS);
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: giveUp.signal,
    // Some browsers would otherwise withhold the origin, which Fray checks.
    referrerPolicy: "same-origin",
  };
  try {
    const response = await fetch(move, request);
    const { rolled, error } = response.status === 404 ? { error: SHUT_OUT } : await response.json();
    if (response.ok) return sayFor(ROLLED_MS, "rolled", rolled ? `${title}: you rolled ${withSigns(rolled)}` : receipt);
    refuse(error);
  } catch (failure) {
    refuse(UNSENT);
  } finally {
    clearTimeout(timer);
  }
  controls.disabled = false;
}

// `draw` gets a function that sends the body of this move, with any words to show once it has counted.
function moveBox(className, move, title, draw) {
  const box = make("fieldset", className);
  refill(box, [make("div", "stack", ...draw((body, receipt) => post(move, body, box, title, receipt)))]);
  box.disabled = true;
  setTimeout(() => (box.disabled = false), SETTLE_MS);
  return box;
}

function questionBox({ id, title, notes, control, extras }) {
  return moveBox("question", "answer", title, (sendBody) => {
    const send = (answer) => sendBody({ question: id, answer });
    // The question may come back looking just the same.
    const other = (each) => labelled("choice", each, () => sendBody({ question: id, answer: each.answer }, `Sent: ${each.label}`));
    const others = extras.map(other);
    const names = extras.map(({ label }) => label).join(", ");
    return [
      make("h2", "", title),
      ...notes.map((note) => make("p", "note", withSigns(note))),
      ...CONTROLS[control.type](control, send),
      others.length > 0 && make("details", "", make("summary", "", names), make("div", "list", ...others)),
    ];
  });
}

function offerBox({ id, name, against, left, needs_targets }, targets) {
  const label = against ? `${name}: ${against}` : name;
  const offer = { label, detail: left === null ? "On offer" : `On offer, ${left} left` };
  return moveBox("offer", "offer", name, (send) => {
    if (!needs_targets) return [labelled("take", offer, () => send({ offer: id }))];
    let picked = [];
    const take = labelled("take", offer, () => send({ offer: id, targets: picked.map((place) => targets[place]) }));
    const buttons = targets.map((target) => tappable("choice", () => {}, target));
    toggles(buttons, targets.length, (places) => {
      picked = places;
      take.disabled = places.length === 0;
    });
    const choosing = make("div", "stack", make("div", "tiles wide", ...buttons), take);
    return [make("details", "", make("summary", "", `${label} is on offer: pick its targets`), choosing)];
  });
}

function endTurnBox(turn) {
  return moveBox("", "end-turn", "", (send) => [tappable("end", () => send({ turn }), "End my turn")]);
}

function ownCard({ heading, name, effect, line }) {
  return make("article", "", make("p", "heading", heading), make("h2", "", name), make("p", "effect", effect), make("blockquote", "", line));
}

function sheet(me) {
  const condition = ({ name, meaning }) => make("li", "", make("b", "", name), withSigns(meaning || NO_MEANING));
  return [
    make("p", `conditions ${me.state}`, ...remarks(me), ...me.pools.map((pool) => make("span", "pool", pool))),
    make("ul", "explained", ...me.conditions.map(condition)),
  ];
}

// The most pressing thing, as the banner's class and its words.
function news({ round, turn }, { questions: [question], offers, acting, next }) {
  const soon = next ? " · you're next" : "";
  if (question) return ["urgent", `${question.is_roll ? "Your roll" : "Your choice"}: ${question.title}`];
  if (offers.length > 0 && !acting) return ["yours", `You can use ${offers.map(({ name }) => name).join(" or ")}${soon}`];
  if (acting) return ["yours", `Your turn · round ${round}`];
  if (next) return ["soon", `You're next, after ${turn}`];
  return ["", round > 0 ? `Round ${round} · ${turn || "between turns"}` : "No fight yet"];
}

const toTheTop = () => scrollTo(0, 0);
let lastCall = "";

function call(board, me) {
  const [urgency, words] = news(board, me);
  part("call").className = urgency;
  say("call", words);
  document.title = urgency ? `${words} · ${me.name}` : `${me.name} · Fray`;
  const [question] = me.questions;
  const thisCall = urgency && `${urgency} ${question ? question.id : me.acting}`;
  if (thisCall && thisCall !== lastCall) {
    if (navigator.vibrate) navigator.vibrate(question ? [120, 60, 120] : 120);
    if (question) toTheTop();
  }
  lastCall = thisCall;
}

function show(board, me) {
  const [question] = me.questions;
  const isLikely = ({ side, state }) => side === "foe" && state !== "down";
  const targets = [...board.creatures.filter(isLikely), ...board.creatures.filter((each) => !isLikely(each))].map(({ name }) => name);
  const canEndTurn = me.end_turn !== null && !question;
  // Dice to pick from show what was rolled.
  part("rolled").hidden = Boolean(question) && question.control.type === "dice";
  fill("me", [me.name, me.state, me.meters], () => [make("h1", "", me.name), make("div", `health ${me.state}`, ...me.meters.map(meter))]);
  fill("question", [question], () => [question && questionBox(question)]);
  fill("offers", [me.offers, me.offers.some((offer) => offer.needs_targets) && targets], () => me.offers.map((offer) => offerBox(offer, targets)));
  fill("end", canEndTurn && me.end_turn, () => [canEndTurn && endTurnBox(me.end_turn)]);
  fill("sheet", [me.state, me.death_saves, me.stance, me.pools, me.conditions], () => sheet(me));
  const fresh = board.cards.filter(({ who, round }) => who === me.name && round === board.round);
  fill("own-card", fresh.slice(0, 1), () => fresh.slice(0, 1).map(ownCard));
  showBoard(board, board.owed.filter(({ who }) => who !== me.name));
  document.body.classList.toggle("has-moves", Boolean(question) || canEndTurn || me.offers.length > 0);
  call(board, me);
}

part("call").addEventListener("click", toTheTop);
follow(show);
