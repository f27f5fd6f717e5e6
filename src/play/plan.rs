//! From a line to what must be committed. Nothing here writes, so a preview takes the very same path.

use super::run::lend;
use super::{Ask, Run};
use crate::command::{self, Commands, Errand, Order, Reply, Scene, Showing, read_reply};
use crate::dice::Roller;
use crate::model::{Action, CreatureId, Entry, Tape};
use crate::store::{Error, Library, Line, Reach, Rewound, Store};
use crate::words::{Refusal, Text, refuse};

/// Such an order holds no copy of a sheet, so it is as good after a change as before.
fn is_of_the_rules<G: Commands>(order: &Order<G>) -> bool {
    matches!(order, Order::Act(actions) if actions.iter().all(|action| matches!(action, Action::Game(_))))
}

fn verb(line: &str) -> String {
    line.split_whitespace().next().unwrap_or_default().to_lowercase()
}

/// Whether a line is one of the commands that are taken while a question is open.
pub fn interrupts(line: &str) -> bool {
    ["back", "undo", "redo", "but", "resume", "status", "help"].contains(&&*verb(line))
}

pub(super) enum Plan<G: Commands> {
    Commit { run: Box<Run<G>>, lines: Vec<Line>, replacing: Option<Box<Rewound<G>>> },
    Undo(Reach),
    Redo,
    Show(Showing),
    Errand(Errand<G>),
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
        asks: &[Ask],
        roller: Option<&'a mut dyn Roller>,
    ) -> Self {
        let mut run = Run::new(store.state().clone());
        run.asks = asks.to_vec();
        Self { store, content, library, roller, run, targets: Vec::new() }
    }

    pub fn plan(&mut self, line: &Line) -> Result<Plan<G>, Error> {
        let verb = verb(&line.text);
        let open = self.run.asks.first().cloned();
        match (Reply::addressed(&self.run.state.campaign.roster, &line.text), open) {
            (Some((who, text)), _) => self.reply_for(who, text),
            (None, Some(ask)) if !interrupts(&line.text) => self.reply(&ask, &line.text, Vec::new()).map_err(|why| {
                let is_command = command::split::<G>(&line.text).is_ok_and(|(command, _)| command.name == verb);
                let hint = format!("answer the open question, or put it off with `later` ({})", ask.question.title);
                if is_command && self.read(line).is_ok() { Refusal::new(hint).into() } else { why }
            }),
            (None, None) if ["skip", "later", "cancel"].contains(&&*verb) => refuse!("no question is open"),
            _ => self.order(line),
        }
    }

    fn read(&mut self, line: &Line) -> Result<Order<G>, Refusal> {
        let scene = Scene { campaign: &self.run.state.campaign, content: self.content, library: self.library };
        let (reading, targets) = command::read(scene, &line.text, &line.implied);
        self.targets.extend(targets);
        reading
    }

    fn work(&mut self) -> Result<(), Refusal> {
        self.run.work(self.content, lend(&mut self.roller))
    }

    fn commit(&mut self, lines: Vec<Line>, replacing: Option<Rewound<G>>) -> Result<Plan<G>, Error> {
        self.run.settle(self.content, lend(&mut self.roller))?;
        let run = std::mem::replace(&mut self.run, Run::new(Default::default()));
        Ok(Plan::Commit { run: Box::new(run), lines, replacing: replacing.map(Box::new) })
    }

    fn order(&mut self, line: &Line) -> Result<Plan<G>, Error> {
        match self.read(line)? {
            Order::Undo => Ok(Plan::Undo(Reach::Group)),
            Order::Back => Ok(Plan::Undo(Reach::Step)),
            Order::Redo => Ok(Plan::Redo),
            Order::Show(showing) => Ok(Plan::Show(showing)),
            Order::Errand(errand) => Ok(Plan::Errand(errand)),
            Order::But(text) => self.slip_in(Line { text, implied: line.implied.clone() }),
            order => {
                self.carry_out(0, order)?;
                self.commit(vec![line.clone()], None)
            }
        }
    }

    fn carry_out(&mut self, line: usize, order: Order<G>) -> Result<(), Refusal> {
        match order {
            Order::Act(actions) => self.run.command(line, actions, self.content, lend(&mut self.roller)),
            Order::Resume(who) => self.run.take_up(who).and_then(|()| self.work()),
            _ => refuse!("`but` goes with commands that change the fight"),
        }
    }

    /// Goes back to before the last command, runs `slipped`, then reads and runs that command again with its dice.
    fn slip_in(&mut self, slipped: Line) -> Result<Plan<G>, Error> {
        let rewound = self.store.rewind(Reach::Origin)?;
        let mut lines = rewound.steps.first().map(|step| step.lines.clone()).unwrap_or_default();
        let Some(original) = lines.first().cloned() else { refuse!("there is no command to play again") };
        lines.push(slipped);
        self.run = Run::new(rewound.state.clone());
        // If what is slipped in removes one of its targets, the line still means the others.
        let as_it_was = self.read(&original);
        self.targets.clear();
        if let Ok(Order::Errand(_)) = as_it_was {
            refuse!("`{}` cannot be played again, so `but` cannot go before it", original.text);
        }
        for step in &rewound.steps {
            self.run.state.queue.spare.extend(serde_json::from_value::<Tape>(step.heard.clone()).unwrap_or_default());
        }
        for (place, line) in lines.iter().enumerate().skip(1) {
            let order = self.read(line)?;
            self.carry_out(place, order)?;
        }
        let targets = self.targets.clone();
        // What was slipped in may be just what stops it: a stunned ogre makes no attack.
        let before = self.run.log.len();
        if let Err(why) = self
            .read(&original)
            .or_else(|why| as_it_was.ok().filter(is_of_the_rules).ok_or(why))
            .and_then(|order| self.carry_out(0, order))
        {
            let text = Text::new(format!("So `{}` does not happen: {why}", original.text));
            self.run.log.truncate(before);
            self.run.log.push(Entry { round: self.run.state.campaign.fight.round, text, ..Entry::default() });
        }
        self.targets = targets;
        self.commit(lines, Some(rewound))
    }

    fn ask_of(&self, who: CreatureId) -> Option<Ask> {
        self.run.asks.iter().find(|ask| ask.question.who == who).cloned()
    }

    /// `WHO: ANSWER`. Taking up a question that waits starts a new action.
    fn reply_for(&mut self, who: CreatureId, text: &str) -> Result<Plan<G>, Error> {
        let mut lines = Vec::new();
        if self.ask_of(who).is_none() {
            self.run.take_up(Some(who))?;
            self.work()?;
            let tag = self.run.state.campaign.roster.get(who).map(|creature| creature.tag);
            lines.extend(tag.map(|tag| Line::from(&*format!("resume {tag}"))));
        }
        match self.ask_of(who) {
            Some(ask) => self.reply(&ask, text, lines),
            None => refuse!("{} has no question to answer", self.run.state.campaign.roster.name(who)),
        }
    }

    fn reply(&mut self, ask: &Ask, text: &str, lines: Vec<Line>) -> Result<Plan<G>, Error> {
        self.targets = vec![ask.question.who];
        match read_reply(&ask.question, text)? {
            Reply::Back => return Ok(Plan::Undo(Reach::Step)),
            Reply::Cancel => return Ok(Plan::Undo(Reach::Group)),
            Reply::Later => {
                self.run.put_off(ask);
                self.work()?;
            }
            Reply::LaterAll => {
                while let Some(ask) = self.run.asks.first().cloned() {
                    self.run.put_off(&ask);
                    self.work()?;
                }
            }
            Reply::Answers(answers) => {
                let mut open = Some(ask.clone());
                for answer in answers {
                    let Some(ask) = open else { break };
                    self.run.answer(&ask, answer)?;
                    self.work()?;
                    open = self.ask_of(ask.question.who).filter(|again| again.question.kind == ask.question.kind);
                }
            }
        }
        self.commit(lines, None)
    }
}
