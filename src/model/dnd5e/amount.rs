//! Dice that grow with a figure, as a spell's do with its slot.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::limits;
use crate::model::SharedList;
use crate::words::{Refusal, Word, refuse, vocabulary};

vocabulary! {
    /// A number that is known only when a feature is used, or a spell is cast.
    Figure, "figure" {
        Str = "str", Dex = "dex", Con = "con", Int = "int", Wis = "wis", Cha = "cha",
        Proficiency = "prof",
        Level = "level",
        /// 1 to 4, as cantrips grow.
        Tier = "tier",
        SpellModifier = "mod",
        SpellAttack = "attack",
        SpellDc = "dc",
        /// The level that a spell is cast at.
        Slot = "slot",
        /// How far that is above the spell's own.
        Up = "up",
        HalfUp = "half_up",
        /// A class feature's own column of its class table.
        Rank = "rank",
        Damage = "damage",
        HalfDamage = "half_damage",
        /// Which use of a feature this is, since its pool was full.
        Use = "use",
        /// A number that the GM types with the command.
        Typed = "amount",
    }
}

/// The value of each figure that is known.
pub type Figures<'a> = &'a dyn Fn(Figure) -> Option<i64>;

/// `8d6 + 1d6*up`. It reads as the dice that are settled, which is all of it once it is filled.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Amount {
    settled: Dice,
    open: SharedList<Product>,
}

/// Dice or a number, times one figure or more.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Product {
    dice: Dice,
    figures: Vec<Figure>,
}

impl Amount {
    pub fn flat(number: i64) -> Self {
        Dice::flat(number).into()
    }

    /// The figures that it still waits for.
    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.open.iter().flat_map(|each| &each.figures).copied()
    }

    /// The terms that wait: dice or a number, and the figures that multiply it.
    pub fn open_terms(&self) -> impl Iterator<Item = (&Dice, &[Figure])> {
        self.open.iter().map(|each| (&each.dice, &*each.figures))
    }

    /// Puts its value in the place of each figure that is known.
    pub fn fill(&mut self, value_of: Figures) {
        if self.open.is_empty() {
            return;
        }
        for product in &mut self.open {
            for figure in std::mem::take(&mut product.figures) {
                match value_of(figure) {
                    Some(value) => product.dice = product.dice.times(value),
                    None => product.figures.push(figure),
                }
            }
        }
        for product in self
            .open
            .to_mut()
            .extract_if(.., |each| each.figures.is_empty())
        {
            self.settled = self.settled.merged_with(&product.dice);
        }
    }

    /// Like [`Self::fill`], for a figure that may be dice: `2*rank` with a d6 is 2d6.
    pub fn fill_with_dice(&mut self, figure: Figure, value: &Dice) {
        for product in &mut self.open {
            if value.has_dice() && product.figures == [figure] {
                product.dice = value.times(product.dice.bonus());
                product.figures.clear();
            }
        }
        self.fill(&|each| (each == figure).then(|| value.bonus()));
    }

    /// What a level higher adds, or a cantrip's next tier.
    pub fn growth(&self) -> Option<Dice> {
        let mut growing = self.open.iter().filter(|product| product.is_growth());
        growing.next().map(|product| product.dice.clone())
    }

    /// Its dice at the lowest level, without any number that is added to them.
    pub fn least_dice(&self) -> Dice {
        self.without_growth().settled.only_dice()
    }

    /// As it is at a spell's own level, or a cantrip's first tier.
    pub fn without_growth(&self) -> Self {
        let mut least = self.clone();
        least.fill(&|figure| match figure {
            Figure::Up | Figure::HalfUp => Some(0),
            Figure::Tier => Some(1),
            _ => None,
        });
        least
    }

    /// From now on each level higher adds these dice, or with none, nothing.
    pub fn grow_by_slot(&mut self, dice: Option<&Dice>) {
        *self = self.without_growth();
        self.open.extend(dice.map(|dice| Product {
            dice: dice.clone(),
            figures: vec![Figure::Up],
        }));
    }

    /// Likewise for a cantrip, whose own dice come once more at each tier.
    pub fn grow_by_tier(&mut self, dice: Option<&Dice>) -> Result<(), Refusal> {
        let own = self.least_dice();
        if dice.is_some_and(|dice| *dice != own) {
            refuse!(
                "a cantrip grows by its own dice, up={own}; or write its dice like 1d6+1d6*tier"
            );
        }
        *self = self.without_growth();
        if dice.is_some() {
            self.settled = Dice::flat(self.settled.bonus());
            self.open.push(Product {
                dice: own,
                figures: vec![Figure::Tier],
            });
        }
        Ok(())
    }

    /// It as a number of things, such as darts or targets.
    pub fn count(&self) -> usize {
        self.bonus().clamp(0, limits::PER_CREATURE as i64) as usize
    }

    /// With its sign even when positive: `+1d4`.
    pub fn signed(&self) -> String {
        let plain = self.to_string();
        match plain.starts_with('-') {
            true => plain,
            false => format!("+{plain}"),
        }
    }
}

impl Product {
    fn read(term: &str) -> Result<Self, Refusal> {
        let mut dice = None;
        let mut figures = Vec::new();
        for factor in term.trim_start_matches('-').split('*').map(str::trim) {
            match dice {
                _ if !Dice::is_attempt(factor) => figures.push(Figure::parse(factor)?),
                None => dice = Some(factor),
                Some(_) => refuse!("\"{term}\" multiplies dice by dice; one must be a figure"),
            }
        }
        let sign = if term.starts_with('-') { "-" } else { "" };
        Ok(Self {
            dice: format!("{sign}{}", dice.unwrap_or("1")).parse()?,
            figures,
        })
    }

    fn is_growth(&self) -> bool {
        matches!(self.figures[..], [Figure::Up | Figure::Tier])
    }

    fn notation(&self) -> String {
        let figures: Vec<_> = self.figures.iter().map(|each| each.word()).collect();
        let figures = figures.join("*");
        match &*self.dice.to_string() {
            "1" => figures,
            "-1" => format!("-{figures}"),
            dice => format!("{dice}*{figures}"),
        }
    }
}

impl FromStr for Amount {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let plain = typed.parse::<Dice>();
        let mut words = typed.split(['+', '-', '*']).map(str::trim);
        if plain.is_ok() || words.all(|word| word.is_empty() || Dice::is_attempt(word)) {
            return plain.map(Self::from);
        }
        let mut amount = Self::default();
        for term in typed.replace('-', "+-").split('+').map(str::trim) {
            if !term.is_empty() {
                amount.open.push(Product::read(term)?);
            }
        }
        crate::model::check_length("terms", &amount.open)?;
        amount.fill(&|_| None);
        Ok(amount)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::wording::amount(self))
    }
}

impl Deref for Amount {
    type Target = Dice;

    fn deref(&self) -> &Dice {
        &self.settled
    }
}

impl From<Dice> for Amount {
    fn from(settled: Dice) -> Self {
        Self {
            settled,
            open: SharedList::default(),
        }
    }
}

impl TryFrom<String> for Amount {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Amount> for String {
    fn from(amount: Amount) -> Self {
        let has_settled = amount.open.is_empty() || amount.settled != Dice::default();
        let mut terms = Vec::from_iter(has_settled.then(|| amount.settled.to_string()));
        terms.extend(amount.open.iter().map(Product::notation));
        terms.join(" + ").replace("+ -", "- ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(text: &str) -> String {
        let mut amount: Amount = text.parse().unwrap();
        let written: String = amount.clone().into();
        assert_eq!(written.parse::<Amount>().unwrap(), amount);
        amount.fill(&|figure| match figure {
            Figure::Up => Some(2),
            Figure::HalfUp => Some(0),
            Figure::SpellModifier => Some(-1),
            _ => None,
        });
        amount.into()
    }

    #[test]
    fn figures_multiply_dice_and_those_that_are_unknown_stay() {
        assert_eq!(filled("8d6 + 1d6*up"), "10d6");
        assert_eq!(filled("1d8 + 1d8*half_up + mod"), "1d8-1");
        assert_eq!(filled("2d4+4 + 5*up"), "2d4+14");
        assert_eq!(filled("1d4*mod"), "0");
        assert_eq!(filled("3 - damage*up"), "3 - 2*damage");
    }

    #[test]
    fn a_slip_is_refused_by_name() {
        let refusal = |text: &str| text.parse::<Amount>().unwrap_err().to_string();
        assert!(refusal("1d6*teir").contains("did you mean tier?"));
        assert!(refusal("1d6*2d6*up").contains("dice by dice"));
    }
}
