//! A campaign in this process whose characters all have seats.

use fray::command::{Address, SeatChange, Sharing};
use fray::model::CreatureId;
use fray::watch::{HalfTyped, Host, Watched};
use serde_json::Value;

use crate::support::Table;
use crate::support::phone::Phone;

pub const ANY_PORT: Address = Address {
    port: Some(0),
    ..Address::LOOPBACK
};

pub struct Seated<G: Watched> {
    pub host: Option<Host>,
    pub table: Table<G>,
    pub typing: HalfTyped,
    /// What the phones have added to the log, a line each.
    pub log: String,
}

impl<G: Watched> Seated<G> {
    pub fn new(lines: &[&str]) -> Self {
        Self::at(Table::new(lines))
    }

    pub fn at(mut table: Table<G>) -> Self {
        let party = table.play().campaign().roster.ids(|it| it.is_pc());
        let mut game = Self {
            host: None,
            table,
            typing: HalfTyped::Nothing,
            log: String::new(),
        };
        game.share(Sharing::On(Some(ANY_PORT)));
        game.share(Sharing::Seats(party, SeatChange::Give));
        game
    }

    pub fn share(&mut self, order: Sharing) {
        Host::apply(&mut self.host, &order, self.table.play()).unwrap();
    }

    /// The GM's lines.
    pub fn run(&mut self, lines: &[&str]) {
        for line in lines {
            self.table.run(&[line]);
            if let Some(host) = &mut self.host {
                host.publish(self.table.play());
            }
        }
    }

    pub fn id(&mut self, name: &str) -> CreatureId {
        self.table
            .play()
            .campaign()
            .roster
            .ids(|it| it.name == *name)[0]
    }

    pub fn table_link(&self) -> String {
        self.host.as_ref().unwrap().link().url.clone()
    }

    pub fn link(&mut self, name: &str) -> String {
        let who = self.id(name);
        self.host.as_ref().unwrap().link_of(who).unwrap().url
    }

    pub fn me(&mut self, name: &str) -> Value {
        Phone::me(&self.link(name))
    }

    pub fn question(&mut self, name: &str) -> Value {
        self.me(name)["questions"][0].take()
    }

    pub fn reply_to(&mut self, phone: Phone) -> (u16, Value) {
        phone.reply_while(|| {
            let host = self.host.as_mut().unwrap();
            while let Some(news) = host.take_call(self.table.play(), self.typing) {
                let log = news.into_iter().flat_map(|played| played.log);
                self.log
                    .extend(log.map(|entry| format!("{}\n", entry.text)));
            }
        })
    }

    pub fn post(&mut self, name: &str, file: &str, body: Value) -> (u16, Value) {
        let phone = Phone::post(&self.link(name), file, "", &body.to_string());
        self.reply_to(phone)
    }

    pub fn try_answer(&mut self, name: &str, answer: &str) -> (u16, Value) {
        let phone = Phone::answer(&self.link(name), answer);
        self.reply_to(phone)
    }

    /// Answers a question of this kind, and returns what Fray rolled for it.
    #[track_caller]
    pub fn answer(&mut self, name: &str, kind: &str, answer: &str) -> Value {
        assert_eq!(self.question(name)["kind"], kind);
        let (status, mut body) = self.try_answer(name, answer);
        assert_eq!(status, 200, "{answer}: {body}");
        body["rolled"].take()
    }

    /// The campaign's file.
    pub fn saved(&self) -> String {
        self.table.folder.read("game.ron")
    }
}
