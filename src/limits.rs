//! Bounds on input. Each is far above real play, and keeps arithmetic, memory and time in hand.

/// Creatures in the roster.
pub const CREATURES: usize = 2_000;
/// Conditions, or counters, on one creature; effects on one condition; entries in one list on a
/// sheet.
pub const PER_CREATURE: usize = 250;
/// Dice in one expression.
pub const DICE: u32 = 1_000;
/// Sides on a die.
pub const SIDES: u16 = 1_000;
/// HP, and any other amount.
pub const AMOUNT: u32 = 1_000_000;
/// Characters in a name.
pub const NAME: usize = 80;
/// Characters in a typed line.
pub const LINE: usize = 4_000;
/// Actions that one line may set off.
pub const ACTIONS: usize = 100_000;
/// Commands that one correction may reach back.
pub const REPLAYED: usize = 200;
/// Attacks or uses that one line asks for: its targets, times its `xN`.
pub const ATTACKS: usize = 20_000;
/// Bytes in a file that is read whole.
pub const FILE: u64 = 64 << 20;
/// Encounters in a campaign, or rows in a table of house rules.
pub const ROWS: usize = 1_000;
/// Levels of nesting in imported JSON, XML or YAML.
pub const DEPTH: usize = 64;
/// Creatures in one import, and entries in any one list there.
pub const IMPORTED: usize = 200_000;
/// Pages that follow the players' screen at once, and connections that have yet to ask for
/// anything.
pub const PAGES: usize = 100;
/// Pages that follow one seat at once.
pub const PAGES_OF_A_SEAT: usize = 4;
/// Answers that one seat may send in a second.
pub const ANSWERS_A_SECOND: usize = 20;
/// Bytes in the head of a request to the players' screen, and in its body.
pub const REQUEST: usize = 16 << 10;
/// Seconds that a browser may take to send a request, or to take in a reply.
pub const PATIENCE: u64 = 5;
/// Levels of steps within steps, in a feature or a condition.
pub const NESTED_STEPS: usize = 8;
/// Triggers and features that set one another off, one after another.
pub const CHAIN: usize = 50;
/// Fights in each scenario of a forecast.
pub const FIGHTS: u64 = 1_000_000_000;
/// Threads that play them.
pub const THREADS: i64 = 256;
