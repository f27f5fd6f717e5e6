//! The queue of format 1, with its answers and dice.

use serde::Deserialize;
use serde_json::json;

use super::{OldGame, arrival, condition, correction, options};
use crate::model::{
    Action, Answer, Campaign, Game, Given, Identity, Joined, Line, LineNumber, Origin, Pending,
    PutOff, Queue, Replay, RolledDie, Tape, Via,
};
use crate::store::HistoryStep;
use crate::store::format_1::shapes::{self, Action as Old};

/// Format 1 numbered the lines of each command afresh: 0, and then those that `but` slipped in.
/// Each now needs a number of its own. They are counted down from the top, clear of those still to
/// come.
#[derive(Clone, Copy, Default)]
pub struct Numbering {
    command: u32,
}

impl Numbering {
    const LINES_EACH: u32 = 256;

    /// A queue does not say which command its actions are from. So they all get this, as does a
    /// command whose answers may meet them.
    pub const QUEUED: Self = Self { command: 0 };

    /// For the command on one line of the history.
    pub fn of_command(line: usize) -> Self {
        Self {
            command: (line as u32).wrapping_add(1),
        }
    }

    fn number(self, line: usize) -> LineNumber {
        let from_the_top = self
            .command
            .wrapping_mul(Self::LINES_EACH)
            .wrapping_add(line as u32);
        LineNumber(u32::MAX - from_the_top)
    }

    /// Format 1 told rolls apart in another way, and less finely. So they go by their order.
    fn origin(self, old: shapes::Origin) -> Origin {
        Origin::anywhere_in(self.number(old.line))
    }
}

pub fn queue<O: OldGame>(old: &shapes::Queue<O>, campaign: &mut Campaign<O::Now>) -> Queue<O::Now> {
    let mut commands = old.pending.split(|pending| pending.action == Old::Wait);
    let mut queue = Queue {
        pending: pending_actions(commands.next().unwrap_or_default(), campaign),
        spare: tape::<O>(&old.spare, Numbering::QUEUED),
        ..Queue::default()
    };
    for command in commands {
        queue.replays.extend(replays(command, campaign));
    }
    for put_off in &old.waiting {
        let actions = pending_actions(&put_off.actions, campaign);
        queue.waiting.push(PutOff {
            who: put_off.who,
            actions,
        });
    }
    queue
}

/// Where one old action has become several, each gets all its answers, and uses those that it asks
/// for.
fn pending_actions<O: OldGame>(
    old: &[shapes::Pending<O>],
    campaign: &mut Campaign<O::Now>,
) -> Vec<Pending<O::Now>> {
    let mut pending = Vec::new();
    for old in old {
        for action in actions(&old.action, campaign) {
            pending.push(Pending {
                tape: tape::<O>(&old.tape, Numbering::QUEUED),
                logged: old.logged.clone(),
                ..Pending::new(action, Numbering::QUEUED.origin(old.origin))
            });
        }
    }
    pending
}

/// A command that `but` had yet to play. Format 1 kept its actions, and not its line.
fn replays<O: OldGame>(
    command: &[shapes::Pending<O>],
    campaign: &mut Campaign<O::Now>,
) -> Vec<Replay<O::Now>> {
    let mut replays = Vec::new();
    let mut meant = Vec::new();
    let line = command.first().map_or(0, |first| first.origin.line);
    let number = Numbering::QUEUED.number(line);
    for old in command {
        if let Old::Amend { creature, change } = &old.action {
            let line = correction::command_for(creature, change).as_str().into();
            replays.push(Replay::new(line, number));
        }
        meant.extend(actions(&old.action, campaign));
    }
    if !meant.is_empty() {
        // A line that cannot be read is played as it was first meant.
        let line = "(an earlier command)".into();
        replays.push(Replay {
            meant,
            ..Replay::new(line, number)
        });
    }
    replays
}

fn actions<O: OldGame>(old: &Old<O>, campaign: &mut Campaign<O::Now>) -> Vec<Action<O::Now>> {
    let action = match old.clone() {
        Old::Game(old) => {
            return O::actions(&old, campaign)
                .into_iter()
                .map(Action::Game)
                .collect();
        }
        Old::Wait | Old::Amend { .. } => return Vec::new(),
        Old::Join(old) => Action::Join(Box::new(arrival(&old))),
        Old::Remove(who) => Action::Remove(who),
        Old::SetInitiative { who, value } => Action::SetInitiative { who, value },
        Old::Move { who, direction } => Action::Move { who, direction },
        Old::CallInitiative => Action::CallInitiative,
        Old::Initiative(group) => Action::Initiative(group.into()),
        Old::Begin => Action::Begin,
        Old::Next => Action::Next,
        Old::PassTurn => Action::PassTurn,
        Old::End => Action::End,
        Old::Impose {
            who,
            condition: old,
            lasts,
        } => Action::Impose {
            who,
            condition: Box::new(condition(&old)),
            lasts,
        },
        Old::Clear { who, condition } => Action::Clear { who, condition },
        Old::Rest { who, length } => Action::Rest { who, length },
        Old::Roll(dice) => Action::Roll(dice),
        Old::Configure {
            options: old,
            change,
        } => Action::Configure {
            options: options(&old),
            change,
        },
        Old::Title(title) => Action::Title(title),
        Old::Prepare {
            encounter,
            arrival: old,
        } => Action::Prepare {
            encounter,
            arrival: old.map(|old| Box::new(arrival(&old))),
        },
        Old::Recount {
            encounter,
            group,
            count,
        } => Action::Recount {
            encounter,
            group,
            count,
        },
        Old::Start(encounter) => Action::Start(encounter),
        Old::Discard(encounter) => Action::Discard(encounter),
        Old::House { house, change } => Action::House {
            house: O::house(&house).into(),
            change,
        },
    };
    vec![action]
}

fn tape<O: OldGame>(old: &shapes::Tape, numbering: Numbering) -> Tape<O::Now> {
    let given = |old: &shapes::Given| {
        Some(Given {
            via: Via::Gm,
            origin: numbering.origin(old.origin),
            who: old.who,
            kind: kind::<O::Now>(old.kind)?,
            answer: answer::<O>(&old.answer)?,
            basis: old.basis.clone(),
        })
    };
    let die = |old: &shapes::RolledDie| {
        Some(RolledDie {
            origin: numbering.origin(old.origin),
            who: old.who,
            kind: kind::<O::Now>(old.kind)?,
            sides: old.sides,
            face: old.face,
        })
    };
    Tape {
        answers: old.answers.iter().filter_map(given).collect(),
        dice: old.dice.iter().filter_map(die).collect(),
        ..Tape::default()
    }
}

/// Each game has kept the names of its own kinds. `None` for one of the other game's.
fn kind<G: Game>(old: shapes::Kind) -> Option<G::Kind> {
    G::Kind::deserialize(&json!(old)).ok()
}

fn answer<O: OldGame>(old: &shapes::Answer) -> Option<Answer<O::Now>> {
    Some(match *old {
        shapes::Answer::Default => Answer::Default,
        shapes::Answer::Skip => Answer::Skip,
        shapes::Answer::Total { total, bonus } => Answer::Total { total, bonus },
        shapes::Answer::Face(face) => Answer::Face(face),
        shapes::Answer::Number(number) => Answer::Number(number),
        shapes::Answer::Yes => Answer::Yes,
        shapes::Answer::No => Answer::No,
        shapes::Answer::Names(ref names) => Answer::Names(names.clone()),
        _ => return O::answer(old),
    })
}

/// A `but` gets no command, since format 1 did not keep the states between those that it played. So
/// undo passes it, and a further correction does not.
pub fn history_step<O: OldGame>(
    old: &shapes::Input,
    numbering: Numbering,
    newcomers: Vec<Vec<Identity>>,
) -> HistoryStep {
    let line = |old: &shapes::Line| Line {
        text: old.text.clone(),
        implied: old.implied.clone(),
    };
    let mut step = HistoryStep {
        log: old.log.clone(),
        ..HistoryStep::default()
    };
    match &old.lines[..] {
        [] => {}
        [typed] => {
            step.lines.push(line(typed));
            step.command = json!(Replay::<O::Now>::new(line(typed), numbering.number(0)));
        }
        [.., slipped] => {
            let text = format!("but {}", slipped.text).into();
            step.lines.push(Line {
                text,
                ..line(slipped)
            });
        }
    }
    let mut heard = tape::<O>(&old.heard, numbering);
    let origin = Origin {
        line: numbering.number(0),
        ..Origin::default()
    };
    for (group, identities) in newcomers.into_iter().enumerate() {
        heard
            .joined
            .extend(identities.into_iter().map(|identity| Joined {
                origin,
                group,
                identity,
            }));
    }
    if !heard.is_empty() {
        step.heard = json!(heard);
    }
    step
}
