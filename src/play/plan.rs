//! From a line to what must be committed. Nothing here writes, so a preview takes the very same
//! path.

use std::rc::Rc;

use super::past::Rewound;
use crate::command::{
    self, Commands, Context, FileCommand, Order, Reply, Showing, interrupts, read_reply,
    split_reply,
};
use crate::engine::{Ask, ByHand, Engine, Intent, LineReader, Meaning, Played, Revision, Run};
use crate::model::{Answer, Campaign, CreatureId, Line, Question, Via};
use crate::store::{Error, Library, Reach, Store};
use crate::words::{Refusal, Text, refuse};

fn verb(line: &str) -> String {
    line.split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase()
}

pub(super) enum Plan<G: Commands> {
    Commit {
        run: Box<Run<G>>,
        /// `None` for an answer.
        typed: Option<Line>,
        /// What the run has played again.
        replacing: Option<Rc<Rewound<G>>>,
    },
    Undo(Reach),
    Redo,
    Show(Showing),
    Forecast(Option<Text>),
    FileCommand(FileCommand<G>),
}

/// Reads the commands that the engine replays.
struct Rereader<'a, G: Commands> {
    content: &'a G::Content,
    library: &'a Library,
}

impl<G: Commands> LineReader<G> for Rereader<'_, G> {
    fn read(&self, campaign: &Campaign<G>, line: &Line) -> Result<Meaning<G>, Refusal> {
        let context = Context {
            campaign,
            content: self.content,
            library: self.library,
            offers: &[],
        };
        let (order, named) = command::read(context, &line.text, &line.implied);
        meaning_of(order?, named)
    }
}

fn meaning_of<G: Commands>(order: Order<G>, named: Vec<CreatureId>) -> Result<Meaning<G>, Refusal> {
    let intent = match order {
        Order::Act(actions) => Intent::Act(actions),
        Order::EditSheets(edits) | Order::EditAndKeep(edits, _) => Intent::EditSheets(edits),
        Order::Resume(who) => Intent::Resume(who),
        _ => refuse!("`but` and `instead` go with commands that change the fight"),
    };
    Ok(Meaning { intent, named })
}

pub(super) struct Planner<'a, G: Commands> {
    store: &'a Store<G>,
    reader: Rereader<'a, G>,
    /// The creatures that the line names.
    pub targets: Vec<CreatureId>,
    /// The commands that were last fetched from the history as it stands, to save fetching them for
    /// each key.
    pub rewound: Option<Rc<Rewound<G>>>,
    /// What the line changes in the library, besides what it commits.
    pub keeping: Option<FileCommand<G>>,
}

pub(super) type TableEngine<'a, G> = Engine<'a, G, ByHand<'a>>;

impl<'a, G: Commands> Planner<'a, G> {
    pub fn new(store: &'a Store<G>, content: &'a G::Content, library: &'a Library) -> Self {
        Self {
            store,
            reader: Rereader { content, library },
            targets: Vec::new(),
            rewound: None,
            keeping: None,
        }
    }

    /// Finds the open questions of a state that came from disk. If it was edited, some actions may
    /// now finish.
    pub fn reopen(&self, mut engine: TableEngine<G>) -> Result<Run<G>, Refusal> {
        engine.work()?;
        engine.play_replays(&self.reader)?;
        Ok(engine.into_run())
    }

    /// `engine` holds the store's state.
    pub fn plan(&mut self, engine: TableEngine<G>, line: &Line) -> Result<Plan<G>, Error> {
        let roster = &engine.campaign().roster;
        let open = engine.asks().first();
        let with_colon = open.and_then(|ask| Reply::with_colon(roster, &ask.question, &line.text));
        let said = with_colon.as_deref().unwrap_or(&line.text);
        if let Some((who, text)) = Reply::addressed(roster, said) {
            return self.reply_for(engine, who, text);
        }
        let verb = verb(&line.text);
        match engine.asks().first().cloned() {
            Some(ask) if !interrupts(&line.text) => {
                let reply = self.reply(engine, &ask, &line.text, None);
                reply.or_else(|why| self.command_at_a_question(&ask, line, why))
            }
            None if ["skip", "later", "cancel"].contains(&&*verb) => refuse!("no question is open"),
            _ => self.order(engine, line),
        }
    }

    /// For a line that was refused as an answer, for this reason.
    fn command_at_a_question(
        &mut self,
        ask: &Ask<G>,
        line: &Line,
        why: Error,
    ) -> Result<Plan<G>, Error> {
        let is_command = command::split::<G>(&line.text)
            .is_ok_and(|(command, _)| command.name == verb(&line.text));
        if !is_command {
            return Err(why);
        }
        match self.read(line) {
            // A phone may be needed for this very question.
            Ok(Order::FileCommand(sharing @ FileCommand::Share(_))) => {
                Ok(Plan::FileCommand(sharing))
            }
            Ok(_) => Err(answer_first(ask).into()),
            Err(_) => Err(why),
        }
    }

    fn context(&self) -> Context<'a, G> {
        let state = self.store.state();
        Context {
            campaign: &state.campaign,
            content: self.reader.content,
            library: self.reader.library,
            offers: &state.queue.offers,
        }
    }

    fn read(&mut self, line: &Line) -> Result<Order<G>, Refusal> {
        let (reading, targets) = command::read(self.context(), &line.text, &line.implied);
        self.targets = targets;
        reading
    }

    fn commit(
        &self,
        mut engine: TableEngine<G>,
        typed: Option<Line>,
        replacing: Option<Rc<Rewound<G>>>,
    ) -> Result<Plan<G>, Error> {
        engine.play_replays(&self.reader)?;
        Ok(Plan::Commit {
            run: Box::new(engine.into_run()),
            typed,
            replacing,
        })
    }

    fn order(&mut self, mut engine: TableEngine<G>, line: &Line) -> Result<Plan<G>, Error> {
        let inner = |text| Line {
            text,
            implied: line.implied.clone(),
        };
        let order = self.read(line)?;
        self.keeping = self.kept_by(&order, line);
        let (rewound, revision) = match order {
            Order::Undo => return Ok(Plan::Undo(Reach::Group)),
            Order::Back => return Ok(Plan::Undo(Reach::Step)),
            Order::Redo => return Ok(Plan::Redo),
            Order::Show(showing) => return Ok(Plan::Show(showing)),
            Order::Forecast(encounter) => return Ok(Plan::Forecast(encounter)),
            Order::FileCommand(file_command) => return Ok(Plan::FileCommand(file_command)),
            Order::But { back, command } => (self.rewind(back)?, Revision::SlipIn(inner(command))),
            Order::Instead { back, command } => {
                (self.rewind(back)?, Revision::Replace(inner(command)))
            }
            Order::Take { who, name, taking } => {
                let offered_it = |played: &Played<G>| {
                    played
                        .heard
                        .decisions
                        .iter()
                        .any(|each| each.is_about(who, &name))
                };
                let rewound = Rewound::new(self.store, self.context(), |commands| {
                    commands.last().is_some_and(offered_it)
                })?;
                (Rc::new(rewound), Revision::Take { who, name, taking })
            }
            order => {
                if let Some(ask) = engine.asks().first()
                    && !matches!(order, Order::Resume(_))
                {
                    return Err(answer_first(ask).into());
                }
                engine.enter(line.clone(), meaning_of(order, self.targets.clone())?)?;
                return self.commit(engine, Some(line.clone()), None);
            }
        };
        self.targets = engine.revise(rewound.past(), revision, &self.reader)?;
        self.commit(engine, Some(line.clone()), Some(rewound))
    }

    fn kept_by(&self, order: &Order<G>, line: &Line) -> Option<FileCommand<G>> {
        match order {
            Order::EditAndKeep(_, keeping) => Some(keeping.clone()),
            Order::But { command, .. } | Order::Instead { command, .. } => {
                match command::read(self.context(), command, &line.implied) {
                    (Ok(Order::EditAndKeep(_, keeping)), _) => Some(keeping),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn rewind(&mut self, back: usize) -> Result<Rc<Rewound<G>>, Error> {
        if let Some(rewound) = self
            .rewound
            .as_ref()
            .filter(|known| known.commands.len() == back)
        {
            return Ok(rewound.clone());
        }
        let rewound = Rewound::new(self.store, self.context(), |commands| {
            commands.len() == back
        })?;
        Ok(self.rewound.insert(Rc::new(rewound)).clone())
    }

    /// `WHO: ANSWER`. Taking up a question that waits is a command of its own.
    fn reply_for(
        &mut self,
        mut engine: TableEngine<G>,
        who: CreatureId,
        text: &str,
    ) -> Result<Plan<G>, Error> {
        let typed = take_up_for(&mut engine, who)?;
        match ask_of(&engine, who) {
            Some(ask) => self.reply(engine, &ask, text, typed),
            None => refuse!(
                "{} has no question to answer",
                engine.campaign().roster.name(who)
            ),
        }
    }

    /// A player's answers to one question. Returns the `resume` too, if it had been put off. The GM
    /// has then moved on, so whatever else it leads to for that player waits in its turn.
    pub fn reply_by_phone(
        &self,
        mut engine: TableEngine<G>,
        question: &Question<G>,
        answers: Vec<Answer<G>>,
    ) -> Result<(Run<G>, Option<Line>), Refusal> {
        let who = question.who;
        let resume = take_up_for(&mut engine, who)?;
        let mut open = engine.asks().iter();
        let Some(ask) = open.find(|ask| ask.question == *question).cloned() else {
            refuse!("that question is no longer open");
        };
        answer_in_turn(&mut engine, Via::Phone, &ask, answers)?;
        let next = ask_of(&engine, who).filter(|_| resume.is_some());
        if let Some(next) = next.filter(|next| engine.must_be_able_to_wait(next).is_ok()) {
            engine.put_off(&[next])?;
        }
        engine.play_replays(&self.reader)?;
        Ok((engine.into_run(), resume))
    }

    fn reply(
        &mut self,
        mut engine: TableEngine<G>,
        ask: &Ask<G>,
        text: &str,
        typed: Option<Line>,
    ) -> Result<Plan<G>, Error> {
        self.targets = vec![ask.question.who];
        let asked_before = engine.asks().to_vec();
        let split = split_reply(&ask.question, text);
        match read_reply(
            &ask.question,
            split.as_ref().map_or(text, |split| &split.now),
        )? {
            Reply::Back => return Ok(Plan::Undo(Reach::Step)),
            Reply::Cancel => return Ok(Plan::Undo(Reach::Group)),
            Reply::Later => engine.put_off(std::slice::from_ref(ask))?,
            Reply::LaterAll => {
                while let asks @ [_, ..] = &engine.asks().to_vec()[..] {
                    engine.put_off(asks)?;
                    engine.play_replays(&self.reader)?;
                }
            }
            Reply::Answers(answers) => answer_in_turn(&mut engine, Via::Gm, ask, answers)?,
        }
        let Some(split) = split.filter(|split| !split.rest.is_empty()) else {
            return self.commit(engine, typed, None);
        };
        let who = ask.question.who;
        while let Some(routine) = ask_of(&engine, who).filter(|next| next.question.is_routine) {
            engine.answer(&routine, Answer::Default)?;
        }
        if let Some(next) = ask_of(&engine, who).filter(|next| (split.next)(&next.question)) {
            return self.reply(engine, &next, &split.rest, typed);
        }
        if split.is_optional {
            return self.commit(engine, typed, None);
        }
        let is_new = |next: &&Ask<G>| {
            asked_before
                .iter()
                .all(|earlier| earlier.question != next.question)
        };
        match engine.asks().iter().find(is_new) {
            Some(next) => refuse!(
                "\"{}\" must wait, for another question comes first ({}); give {} alone",
                split.rest,
                next.question.title,
                split.now
            ),
            None => refuse!("\"{}\" does not fit: {}", split.rest, split.missing),
        }
    }

    /// Takes the default of each question that is routine.
    pub fn take_routine(&self, mut engine: TableEngine<G>) -> Result<Run<G>, Refusal> {
        let routine = |engine: &TableEngine<G>| {
            engine
                .asks()
                .iter()
                .find(|ask| ask.question.is_routine)
                .cloned()
        };

        while let Some(ask) = routine(&engine) {
            engine.answer(&ask, Answer::Default)?;
            engine.play_replays(&self.reader)?;
        }
        Ok(engine.into_run())
    }
}

/// Takes up a creature's waiting question, unless it has an open one. Returns the command for that.
fn take_up_for<G: Commands>(
    engine: &mut TableEngine<G>,
    who: CreatureId,
) -> Result<Option<Line>, Refusal> {
    let (None, Some(creature)) = (ask_of(engine, who), engine.campaign().roster.get(who)) else {
        return Ok(None);
    };
    let resume = Line::from(&*format!("resume {}", creature.tag));
    let meaning = Meaning {
        intent: Intent::Resume(Some(who)),
        named: vec![who],
    };
    engine.enter(resume.clone(), meaning)?;
    Ok(Some(resume))
}

/// Gives one answer after another, for as long as the question is put again.
fn answer_in_turn<G: Commands>(
    engine: &mut TableEngine<G>,
    via: Via,
    ask: &Ask<G>,
    answers: Vec<Answer<G>>,
) -> Result<(), Refusal> {
    let mut open = Some(ask.clone());
    for answer in answers {
        let Some(ask) = open else { break };
        engine.answer_via(via, &ask, answer)?;
        open = ask_of(engine, ask.question.who)
            .filter(|again| again.question.kind == ask.question.kind);
    }
    Ok(())
}

fn ask_of<G: Commands>(engine: &TableEngine<G>, who: CreatureId) -> Option<Ask<G>> {
    engine
        .asks()
        .iter()
        .find(|ask| ask.question.who == who)
        .cloned()
}

fn answer_first<G: Commands>(ask: &Ask<G>) -> Refusal {
    let title = &ask.question.title;
    Refusal::new(format!(
        "answer the open question, or put it off with `later` ({title})"
    ))
}
