//! From a line to what must be committed. Nothing here writes, so a preview takes the very same path.

use super::run::lend;
use super::{Ask, Run};
use crate::command::{self, Commands, Context, FileCommand, Order, Reply, Showing, read_reply};
use crate::dice::Roller;
use crate::model::{Action, CreatureId, Line, Replay, Tape};
use crate::store::{Error, Library, Reach, Rewound, Store};
use crate::words::{Refusal, refuse};

fn verb(line: &str) -> String {
    line.split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

/// Whether a line is one of the commands that are taken while a question is open.
pub fn interrupts(line: &str) -> bool {
    ["back", "undo", "redo", "but", "resume", "status", "help"].contains(&&*verb(line))
}

pub(super) enum Plan<G: Commands> {
    Commit {
        run: Box<Run<G>>,
        lines: Vec<Line>,
        replacing: Option<Box<Rewound<G>>>,
    },
    Undo(Reach),
    Redo,
    Show(Showing),
    FileCommand(FileCommand<G>),
}

pub(super) struct Planner<'a, G: Commands> {
    store: &'a Store<G>,
    content: &'a G::Content,
    library: &'a Library,
    roller: Option<&'a mut dyn Roller>,
    run: Run<G>,
    /// The creatures that the line names.
    pub targets: Vec<CreatureId>,
}

impl<'a, G: Commands> Planner<'a, G> {
    pub fn new(
        store: &'a Store<G>,
        content: &'a G::Content,
        library: &'a Library,
        asks: &[Ask<G>],
        roller: Option<&'a mut dyn Roller>,
    ) -> Self {
        let mut run = Run::new(store.state().clone());
        run.asks = asks.to_vec();
        Self {
            store,
            content,
            library,
            roller,
            run,
            targets: Vec::new(),
        }
    }

    pub fn plan(&mut self, line: &Line) -> Result<Plan<G>, Error> {
        let verb = verb(&line.text);
        let open = self.run.asks.first().cloned();
        match (
            Reply::addressed(&self.run.state.campaign.roster, &line.text),
            open,
        ) {
            (Some((who, text)), _) => self.reply_for(who, text),
            (None, Some(ask)) if !interrupts(&line.text) => {
                self.reply(&ask, &line.text, Vec::new()).map_err(|why| {
                    let is_command = command::split::<G>(&line.text)
                        .is_ok_and(|(command, _)| command.name == verb);
                    let hint = format!(
                        "answer the open question, or put it off with `later` ({})",
                        ask.question.title
                    );
                    if is_command && self.read(line).is_ok() {
                        Refusal::new(hint).into()
                    } else {
                        why
                    }
                })
            }
            (None, None) if ["skip", "later", "cancel"].contains(&&*verb) => {
                refuse!("no question is open")
            }
            _ => self.order(line),
        }
    }

    fn context(&self) -> Context<'_, G> {
        Context {
            campaign: &self.run.state.campaign,
            content: self.content,
            library: self.library,
        }
    }

    fn read(&mut self, line: &Line) -> Result<Order<G>, Refusal> {
        let (reading, targets) = command::read(self.context(), &line.text, &line.implied);
        self.targets.extend(targets);
        reading
    }

    /// Works through the queue, and then through the commands that `but` has yet to play.
    fn work(&mut self) -> Result<(), Refusal> {
        self.run.work(self.content, lend(&mut self.roller))?;
        while let Some(replay) = self.next_replay() {
            self.replay(replay)?;
        }
        Ok(())
    }

    /// Ends an input: questions that no longer apply go, and dice that a replay did not need are put by.
    fn finish(&mut self) -> Result<Run<G>, Refusal> {
        self.work()?;
        while self.run.release_moot(
            &self.store.state().campaign,
            self.content,
            lend(&mut self.roller),
        )? {}
        let mut run = std::mem::replace(&mut self.run, Run::new(Default::default()));
        if run.state.queue.pending.is_empty() {
            run.heard.extend(std::mem::take(&mut run.state.queue.spare));
        }
        Ok(run)
    }

    /// Finds the open questions of a state that came from disk. If it was edited, some actions may now finish.
    pub fn reopen(mut self) -> Result<Run<G>, Refusal> {
        self.work()?;
        Ok(self.run)
    }

    fn commit(
        &mut self,
        lines: Vec<Line>,
        replacing: Option<Rewound<G>>,
    ) -> Result<Plan<G>, Error> {
        Ok(Plan::Commit {
            run: Box::new(self.finish()?),
            lines,
            replacing: replacing.map(Box::new),
        })
    }

    fn order(&mut self, line: &Line) -> Result<Plan<G>, Error> {
        match self.read(line)? {
            Order::Undo => Ok(Plan::Undo(Reach::Group)),
            Order::Back => Ok(Plan::Undo(Reach::Step)),
            Order::Redo => Ok(Plan::Redo),
            Order::Show(showing) => Ok(Plan::Show(showing)),
            Order::FileCommand(file_command) => Ok(Plan::FileCommand(file_command)),
            Order::But(text) => self.slip_in(Line {
                text,
                implied: line.implied.clone(),
            }),
            order => {
                self.carry_out(0, order)?;
                self.commit(vec![line.clone()], None)
            }
        }
    }

    fn carry_out(&mut self, line: usize, order: Order<G>) -> Result<(), Refusal> {
        match order {
            Order::Act(actions) => {
                self.run
                    .command(line, actions, self.content, lend(&mut self.roller))
            }
            Order::Correct(corrections) => {
                self.run.correct(&corrections, self.content)?;
                self.run.work(self.content, lend(&mut self.roller))
            }
            Order::Resume(who) => {
                self.run.take_up(who)?;
                self.run.work(self.content, lend(&mut self.roller))
            }
            _ => Err(cannot_be_slipped_in()),
        }
    }

    /// Goes back to before the last command, runs `slipped`, then reads and runs that command again with its dice.
    fn slip_in(&mut self, slipped: Line) -> Result<Plan<G>, Error> {
        let rewound = self.store.rewind(Reach::Origin)?;
        let mut lines = rewound
            .steps
            .first()
            .map(|step| step.lines.clone())
            .unwrap_or_default();
        let Some(original) = lines.first().cloned() else {
            refuse!("there is no command to play again")
        };
        self.run = Run::new(rewound.state.clone());
        let meant = match self.read(&original) {
            Ok(Order::FileCommand(_)) => refuse!(
                "`{}` cannot be played again, so `but` cannot go before it",
                original.text
            ),
            Ok(Order::Act(actions)) => actions.into_iter().filter_map(of_the_game).collect(),
            _ => Vec::new(),
        };
        let queue = &mut self.run.state.queue;
        for step in &rewound.steps {
            queue
                .spare
                .extend(serde_json::from_value::<Tape<G>>(step.heard.clone()).unwrap_or_default());
        }
        let slipped_earlier = lines.iter().cloned().zip(0..).skip(1);
        queue
            .replays
            .extend(slipped_earlier.map(|(line, number)| Replay {
                line,
                number,
                meant: Vec::new(),
            }));
        self.work()?;

        // It is read now even if it must wait its turn, so that a slip of the fingers is refused.
        self.targets.clear();
        let order = self.read(&slipped)?;
        match order {
            _ if self.run.state.queue.pending.is_empty() => self.carry_out(lines.len(), order)?,
            Order::Act(_) | Order::Correct(_) | Order::Resume(_) => {
                self.run.remark(format!(
                    "`{}`, and what it goes before, wait for the open question",
                    slipped.text
                ));
                let replay = Replay {
                    line: slipped.clone(),
                    number: lines.len(),
                    meant: Vec::new(),
                };
                self.run.state.queue.replays.push(replay);
            }
            _ => return Err(cannot_be_slipped_in().into()),
        }
        self.run.state.queue.replays.push(Replay {
            line: original,
            number: 0,
            meant,
        });
        lines.push(slipped);
        self.commit(lines, Some(rewound))
    }

    /// The command that is to be played next, if all before it has finished.
    fn next_replay(&mut self) -> Option<Replay<G>> {
        let queue = &mut self.run.state.queue;
        let is_due = queue.pending.is_empty() && !queue.replays.is_empty();
        is_due.then(|| queue.replays.remove(0))
    }

    /// What was slipped in may be just what stops it: a stunned ogre makes no attack.
    fn replay(
        &mut self,
        Replay {
            line,
            number,
            meant,
        }: Replay<G>,
    ) -> Result<(), Refusal> {
        let before = self.run.clone();
        let order = match command::read(self.context(), &line.text, &line.implied).0 {
            Err(_) if !meant.is_empty() => {
                Ok(Order::Act(meant.into_iter().map(Action::Game).collect()))
            }
            reading => reading,
        };
        if let Err(why) = order.and_then(|order| self.carry_out(number, order)) {
            self.run = before;
            self.run
                .remark(format!("So `{}` does not happen: {why}", line.text));
        }
        self.run.work(self.content, lend(&mut self.roller))
    }

    fn ask_of(&self, who: CreatureId) -> Option<Ask<G>> {
        self.run
            .asks
            .iter()
            .find(|ask| ask.question.who == who)
            .cloned()
    }

    /// `WHO: ANSWER`. Taking up a question that waits starts a new action.
    fn reply_for(&mut self, who: CreatureId, text: &str) -> Result<Plan<G>, Error> {
        let mut lines = Vec::new();
        if self.ask_of(who).is_none() {
            self.run.take_up(Some(who))?;
            self.work()?;
            let tag = self
                .run
                .state
                .campaign
                .roster
                .get(who)
                .map(|creature| creature.tag);
            lines.extend(tag.map(|tag| Line::from(&*format!("resume {tag}"))));
        }
        match self.ask_of(who) {
            Some(ask) => self.reply(&ask, text, lines),
            None => refuse!(
                "{} has no question to answer",
                self.run.state.campaign.roster.name(who)
            ),
        }
    }

    fn reply(&mut self, ask: &Ask<G>, text: &str, lines: Vec<Line>) -> Result<Plan<G>, Error> {
        self.targets = vec![ask.question.who];
        match read_reply(&ask.question, text)? {
            Reply::Back => return Ok(Plan::Undo(Reach::Step)),
            Reply::Cancel => return Ok(Plan::Undo(Reach::Group)),
            Reply::Later => {
                self.run.put_off(std::slice::from_ref(ask))?;
                self.work()?;
            }
            Reply::LaterAll => {
                while !self.run.asks.is_empty() {
                    let asks = std::mem::take(&mut self.run.asks);
                    self.run.put_off(&asks)?;
                    self.work()?;
                }
            }
            Reply::Answers(answers) => {
                let mut open = Some(ask.clone());
                for answer in answers {
                    let Some(ask) = open else { break };
                    self.run.answer(&ask, answer)?;
                    self.work()?;
                    open = self
                        .ask_of(ask.question.who)
                        .filter(|again| again.question.kind == ask.question.kind);
                }
            }
        }
        self.commit(lines, None)
    }
}

fn of_the_game<G: Commands>(action: Action<G>) -> Option<G::Action> {
    if let Action::Game(action) = action {
        Some(action)
    } else {
        None
    }
}

fn cannot_be_slipped_in() -> Refusal {
    Refusal::new("`but` goes with commands that change the fight")
}
