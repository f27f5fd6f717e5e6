//! Fetching from the history what a correction or an offer plays again.

use crate::command::{self, Commands, Context, Order};
use crate::engine::{Past, Played};
use crate::store::{CommandWalk, Error, Fork, Store};
use crate::words::{counted, refuse};

/// The last commands, ready to be played again.
pub(super) struct Rewound<G: Commands> {
    pub fork: Fork<G>,
    /// Oldest first.
    pub commands: Vec<Played<G>>,
}

impl<G: Commands> Rewound<G> {
    /// Goes back until it `is_far_enough`, which sees the commands so far, latest first.
    pub fn new(
        store: &Store<G>,
        context: Context<G>,
        is_far_enough: impl Fn(&[Played<G>]) -> bool,
    ) -> Result<Self, Error> {
        let mut walk = store.commands();
        let mut commands = Vec::new();
        while !is_far_enough(&commands) {
            match next_command(&mut walk, context) {
                Ok(played) => commands.push(played),
                Err(Error::Refused(why)) if commands.is_empty() => {
                    refuse!("no command can be played again, since {why}")
                }
                Err(Error::Refused(why)) => {
                    let reached = counted(commands.len(), "command");
                    refuse!("only {reached} can be played again, since {why}")
                }
                Err(error) => return Err(error),
            }
        }
        commands.reverse();
        Ok(Self {
            fork: walk.fork()?,
            commands,
        })
    }

    pub fn past(&self) -> Past<G> {
        Past {
            state: self.fork.state.clone(),
            commands: self.commands.clone(),
        }
    }
}

/// The next command back. It is refused where a correction can go no further.
pub(super) fn next_command<G: Commands>(
    walk: &mut CommandWalk<G>,
    context: Context<G>,
) -> Result<Played<G>, Error> {
    let Some(played) = walk.command()? else {
        refuse!("the log begins there");
    };
    let text = &played.command.line.text;
    if let (Ok(Order::FileCommand(_)), _) = command::read(context, text, &[]) {
        refuse!("`{text}` cannot be played again");
    }
    Ok(played)
}
