// The table's page, for a television, a stream or a phone that only watches.
"use strict";

// The columns of the order and the size of its rows, from the best down.
const LAYOUTS = [[1, 1.3], [1, 1.2], [1, 1.1], [1, 1], [1, 0.9], [1, 0.8], [2, 0.8], [2, 0.7], [2, 0.62]];
// Whether the cards leave out their lines, and their size.
const CARD_LAYOUTS = [[false, 1], [false, 0.9], [true, 1], [true, 0.9], [true, 0.8]];

const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

function show(board) {
  const { round, turn, next, owed, cards } = board;
  fill("round", round, () => [round > 0 && `Round ${round}`]);
  fill("turn", [turn, round > 0], () => [turn || (round > 0 ? "Between turns" : "No fight yet")]);
  fill("next", next, () => (next ? [make("small", "", "Next "), next] : []));
  showBoard(board, owed);
  document.body.classList.toggle("quiet", cards.length === 0);
  fit();
}

// A television cannot be scrolled, so whatever has no room is left off.
function fit() {
  fitCards();
  fitOrder();
}

// The cards lose their lines and shrink. Then those of foes go, and at last the party's oldest.
function fitCards() {
  const aside = part("card");
  const cards = [...aside.children];
  cards.forEach((each) => (each.hidden = false));
  for (const [isTight, scale] of CARD_LAYOUTS) {
    aside.classList.toggle("tight", isTight);
    aside.style.setProperty("--scale", scale);
    if (!overflows(aside)) return;
  }
  const party = [...part("order").querySelectorAll(".pc")].map((item) => item.dataset.name);
  const isOfTheParty = (each) => party.includes(each.querySelector(".whose").textContent);
  const oldestFirst = cards.slice(1).reverse();
  const spare = [...oldestFirst.filter((each) => !isOfTheParty(each)), ...oldestFirst.filter(isOfTheParty)];
  while (spare.length > 0 && overflows(aside)) spare.shift().hidden = true;
}

// The rows shrink, then take two columns, and then the least wanted go.
function fitOrder() {
  const order = part("order");
  const rows = [...order.children];
  rows.forEach((item) => (item.hidden = false));
  for (const [columns, scale] of LAYOUTS) {
    order.style.setProperty("--columns", columns);
    order.style.setProperty("--rows", Math.max(1, Math.ceil(rows.length / columns)));
    order.style.setProperty("--scale", scale);
    if (!overflows(order)) break;
  }
  const acting = Math.max(0, rows.findIndex((item) => item.hasAttribute("aria-current")));
  const worth = (item) => 2 * item.matches(".pc, [aria-current]") + !item.matches(".down");
  const furthestFirst = [...rows.slice(acting), ...rows.slice(0, acting)].reverse();
  const spare = [].concat(...[0, 1, 2, 3].map((each) => furthestFirst.filter((item) => worth(item) === each)));
  let leftOff = 0;
  while (overflows(order) && leftOff < spare.length) {
    // Measuring is slow, so a great crowd goes in batches.
    const batch = Math.max(1, spare.length - leftOff - 80);
    spare.slice(leftOff, (leftOff += batch)).forEach((item) => (item.hidden = true));
    order.style.setProperty("--rows", Math.max(1, Math.ceil((rows.length - leftOff) / 2)));
  }
  fill("more", leftOff, () => [leftOff > 0 && `and ${leftOff} more`]);
}

addEventListener("resize", fit);
document.documentElement.classList.toggle("overlay", new URLSearchParams(location.search).has("overlay"));
follow(show, fit);
