//! What the `@` paths of a formula stand for.

use serde_json::Value;

use super::{Actor, entries, formula, identifier, system};
use crate::dice::Dice;
use crate::import::prose::term;
use crate::import::value::{fields, first, text, whole};
use crate::model::dnd5e::Ability;
use crate::words::Slug;

impl Actor<'_> {
    pub(super) fn evaluate(&self, formula: &str) -> Option<Dice> {
        self.evaluate_with(formula, 0)
    }

    /// `modifier` is what `@mod` stands for.
    pub(super) fn evaluate_with(&self, formula: &str, modifier: i64) -> Option<Dice> {
        formula::evaluate(formula, &|path| match path {
            "mod" => Some(Dice::flat(modifier)),
            _ => self.look_up(path),
        })
    }

    /// `None` if it has dice in it.
    pub(super) fn evaluate_to_number(&self, formula: &str) -> Option<i64> {
        let value = self.evaluate(formula).filter(|value| !value.has_dice())?;
        Some(value.bonus())
    }

    pub(super) fn look_up(&self, path: &str) -> Option<Dice> {
        let keys: Vec<&str> = path.split('.').collect();
        let number = match keys[..] {
            ["prof"] | ["attributes", "prof"] => self.proficiency,
            ["details", "level"] => self.levels.level(),
            ["abilities", ability, "mod"] => self.modifier(term(ability)?),
            ["abilities", ability, "value"] => self.scores.get(term(ability)?).into(),
            ["abilities", ability, "dc"] => self.dc_of(term(ability)?),
            ["attributes", "spelldc"] | ["attributes", "spell", "dc"] => {
                self.dc_of(self.casting_ability()?)
            }
            ["attributes", "spellmod"] | ["attributes", "spell", "mod"] => {
                self.modifier(self.casting_ability()?)
            }
            ["attributes", "spell", "attack"] => {
                self.modifier(self.casting_ability()?) + self.proficiency
            }
            ["classes", class, "levels"] => self.levels_in(class)?,
            ["scale", owner, scale] | ["scale", owner, scale, "die" | "value"] => {
                return self.scale(owner, scale);
            }
            _ => whole(self.stored(path))?,
        };
        Some(Dice::flat(number))
    }

    pub(super) fn dc_of(&self, ability: Ability) -> i64 {
        8 + self.proficiency + self.modifier(ability)
    }

    fn levels_in(&self, class: &str) -> Option<i64> {
        let mut classes = self.classes.iter().zip(&self.levels.0);
        let (_, taken) = classes.find(|(item, _)| identifier(item) == *class)?;
        Some(taken.levels)
    }

    /// A column of the table of a class, a subclass or a species, at the level that it has reached.
    fn scale(&self, owner: &str, column: &str) -> Option<Dice> {
        let has_table = |item: &&Value| !entries(&system(item)["advancement"]).is_empty();
        let mut owners = self.items().iter().filter(has_table);
        let item = owners.find(|item| identifier(item) == *owner)?;
        let class = text(&system(item)["classIdentifier"]);
        let level = self.levels_in(owner).or(self.levels_in(&class));
        let level = level.unwrap_or(self.levels.level());

        let is_it = |advancement: &&Value| {
            let given = text(&advancement["configuration"]["identifier"]);
            let name = if given.is_empty() {
                text(&advancement["title"])
            } else {
                given
            };
            advancement["type"] == "ScaleValue" && Slug::new(name) == *column
        };
        let advancement = entries(&system(item)["advancement"])
            .into_iter()
            .find(is_it)?;
        let rows = fields(&advancement["configuration"]["scale"]);
        let rows = rows.filter_map(|(from, row)| Some((from.parse::<i64>().ok()?, row)));
        let (_, row) = rows
            .filter(|(from, _)| *from <= level)
            .max_by_key(|(from, _)| *from)?;
        match whole(first(row, &["faces", "die"])) {
            Some(sides) => {
                let count = whole(first(row, &["number", "n"])).unwrap_or(1);
                format!("{count}d{sides}").parse().ok()
            }
            None => whole(&row["value"]).map(Dice::flat),
        }
    }
}
