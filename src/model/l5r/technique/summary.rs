//! A technique in words, for a sheet or a question.

use super::{
    Attempt, Change, Discipline, Lasting, Moment, Price, Recipient, Resistance, Results, Technique,
    Usage,
};
use crate::model::l5r::reach_words;
use crate::words::{Word, capitalised, listed};

impl Technique {
    /// `Attack invocation, TN 3 Theology (Fire): ring+bonus supernatural damage`.
    pub fn summary(&self) -> String {
        let mut text = match &self.usage {
            Usage::Action(attempt) => attempt.summary(),
            Usage::Purchase(price) => price.summary(),
            Usage::Trigger(moment) => moment.summary().into(),
        };
        if let Some(ring) = self.ring {
            text += &format!(", {ring}");
        }
        if let Some(period) = self.per {
            text += &format!(", once a {}", period.word());
        }
        match self.results_summary() {
            results if results.is_empty() => text,
            results => format!("{text}: {results}"),
        }
    }

    /// Only what it does.
    pub fn results_summary(&self) -> String {
        let results = &self.results;
        let mut parts = Vec::new();
        let mut instant = results.instant_summary().join(", ");
        if let Some(bonus) = self.attempt().and_then(|attempt| attempt.burst) {
            instant = format!("with {bonus} bonus, {instant}");
        }
        parts.push(instant);
        for is_lasting in [false, true] {
            let changes = results.changes.iter();
            let changes =
                changes.filter(|(change, _)| self.lasting(*change).is_some() == is_lasting);
            let (mut phrases, mut ending) = (Vec::new(), "");
            for (change, amount) in changes {
                phrases.push(format!("{} {}", change.summary(results), amount.signed()));
                ending = self.ending(*change);
            }
            parts.push(phrases.join(", ") + ending);
        }
        match results.to {
            Some(Recipient::User) => parts.push("all on its user".into()),
            Some(Recipient::Other) => parts.push("all on the other".into()),
            None => {}
        }
        parts.push(results.say.to_string());
        parts.retain(|part| !part.is_empty());
        parts.join("; ")
    }

    fn ending(&self, change: Change) -> &'static str {
        match self.lasting(change) {
            None => "",
            Some(Lasting::Turn) => " until its user's next turn",
            Some(Lasting::Scene) if self.discipline() == Some(Discipline::Kiho) => {
                " until the next kihō"
            }
            Some(Lasting::Scene) => " for the scene",
        }
    }
}

impl Attempt {
    fn summary(&self) -> String {
        let types = self.types.iter().map(|each| capitalised(each.word()));
        let mut kind = listed(types, "and");
        kind += match self.discipline {
            Some(Discipline::Invocation) => " invocation",
            Some(Discipline::Kiho) => " kihō",
            Some(Discipline::Shuji) => " shūji",
            Some(Discipline::Maho) => " mahō",
            None if self.types.is_empty() => "action",
            None => "",
        };
        let mut text = format!("{}, TN {}", capitalised(kind.trim()), self.tn);
        text += &match self.skills.is_empty() {
            true => " with a weapon".into(),
            false => format!(
                " {}",
                listed(self.skills.iter().map(ToString::to_string), "or")
            ),
        };
        if self.is_iaijutsu {
            text += ", from the sheath";
        }
        if let Some(most) = &self.targets {
            text += &format!(", targets {most}");
        }
        if let Some(reach) = self.reach {
            text += &format!(", range {}", reach_words(reach));
        }
        text
    }
}

impl Price {
    fn summary(&self) -> String {
        let skills = self.skills.iter().map(ToString::to_string);
        let groups = self.groups.iter().map(ToString::to_string);
        let mut words = vec![listed(skills.chain(groups), "or")];
        words.extend(self.types.iter().map(|each| capitalised(each.word())));
        words.push(if self.needs_hit { "hit" } else { "check" }.into());
        format!("{} O on any {}", self.cost_words(), words.join(" ").trim())
    }
}

impl Moment {
    fn summary(self) -> &'static str {
        match self {
            Self::CriticalTaken => "Offered on a critical strike taken",
            Self::CriticalDealt => "Offered on a critical strike dealt",
            Self::DamageTaken => "Offered on damage taken",
            Self::Hit => "Offered on a hit",
        }
    }
}

impl Change {
    /// What it changes.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Armor => "armor",
            Self::Severity => "severity",
            Self::ExtraDamage => "damage",
            Self::OwnTn => "own TN",
            Self::TnAt => "TN at it",
        }
    }

    fn summary(self, results: &Results) -> String {
        match results.against.filter(|_| self == Self::TnAt) {
            Some(action) => format!("{} {}", capitalised(action.word()), self.noun()),
            None => self.noun().into(),
        }
    }
}

impl Results {
    fn instant_summary(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if let Some(damage) = &self.damage {
            let direct = if self.direct { " direct" } else { "" };
            let kind = if self.supernatural {
                " supernatural"
            } else {
                ""
            };
            parts.push(format!("deals {damage}{direct}{kind}"));
        }
        parts.extend(self.deadliness.iter().map(|it| format!("deadliness {it}")));
        parts.extend(self.heal.iter().map(|it| format!("heals {it}")));
        parts.extend(
            self.strife
                .iter()
                .map(|it| format!("strife {}", it.signed())),
        );
        let critical = self
            .critical
            .iter()
            .map(|it| format!("a critical strike of {it}"));
        let harms = listed(
            critical.chain(self.gives.iter().map(|id| id.title())),
            "and",
        );
        match &self.resist {
            Some(resist) if harms.is_empty() => {
                parts.push(format!("resisted by {}", resist.summary()))
            }
            Some(resist) => parts.push(format!("{harms} unless it passes {}", resist.summary())),
            None if harms.is_empty() => {}
            None => parts.push(harms),
        }
        parts
    }
}

impl Resistance {
    fn summary(&self) -> String {
        let by_ring = self
            .tn_by_ring
            .iter()
            .map(|(ring, tn)| format!("{ring} {tn}"));
        match by_ring.collect::<Vec<_>>().join(", ") {
            others if others.is_empty() => format!("TN {} {}", self.tn, self.skill),
            others => format!("TN {} {} ({others})", self.tn, self.skill),
        }
    }
}
