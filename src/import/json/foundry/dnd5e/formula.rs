//! Foundry's formulas, such as `1d8 + @mod` and `max(1, @abilities.cha.mod)`, worked out to dice.

use crate::dice::Dice;
use crate::import::pattern::Pattern;
use crate::limits;

/// No real formula is longer, and the bound keeps the recursion shallow.
const LONGEST: usize = 200;

/// Gives the value of a path, without its `@`.
pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<Dice>;

/// An empty formula is 0. One that cannot be worked out in full is `None`.
pub fn evaluate(formula: &str, lookup: Lookup) -> Option<Dice> {
    static FLAVOUR: Pattern = Pattern::new(r"\[[^\]]*\]");
    if formula.len() > LONGEST {
        return None;
    }
    let formula = FLAVOUR.replace(formula, "");
    if formula.trim().is_empty() {
        return Some(Dice::default());
    }
    let mut reader = Reader {
        rest: &formula,
        lookup,
    };
    let sum = reader.sum().filter(|_| reader.rest.trim().is_empty())?;
    let is_in_range = sum.number.abs() <= limits::AMOUNT.into();
    is_in_range.then(|| sum.dice.merged_with(&Dice::flat(sum.number.floor() as i64)))
}

/// Dice and a number, which may be a fraction until the end.
#[derive(Default)]
struct Sum {
    dice: Dice,
    number: f64,
}

impl Sum {
    fn of(number: f64) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }

    fn as_number(&self) -> Option<f64> {
        (!self.dice.has_dice()).then_some(self.number)
    }
}

struct Reader<'a> {
    rest: &'a str,
    lookup: Lookup<'a>,
}

impl Reader<'_> {
    fn skip(&mut self, mark: char) -> bool {
        let after = self.rest.trim_start().strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn sum(&mut self) -> Option<Sum> {
        let mut sum = self.product()?;
        // The sign is read with the term that it stands before.
        while self.rest.trim_start().starts_with(['+', '-']) {
            let term = self.product()?;
            sum.dice = sum.dice.merged_with(&term.dice);
            sum.number += term.number;
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Sum> {
        let mut product = self.signed()?;
        loop {
            let number = if self.skip('*') {
                product.as_number()? * self.signed()?.as_number()?
            } else if self.skip('/') {
                product.as_number()? / self.signed()?.as_number()?
            } else {
                return Some(product);
            };
            product = Sum::of(number);
        }
    }

    fn signed(&mut self) -> Option<Sum> {
        if self.skip('+') {
            self.signed()
        } else if self.skip('-') {
            Some(Sum::of(-self.signed()?.as_number()?))
        } else {
            self.dice()
        }
    }

    fn dice(&mut self) -> Option<Sum> {
        static SIDES: Pattern<1> = Pattern::new(r"^\s*d(\d+)");
        let count = match SIDES.is_in(self.rest) {
            true => Sum::of(1.0),
            false => self.value()?,
        };
        let Some([sides]) = SIDES.take(&mut self.rest) else {
            return Some(count);
        };
        let die: Dice = format!("d{sides}").parse().ok()?;
        Some(Sum {
            dice: die.times(count.as_number()? as i64),
            number: 0.0,
        })
    }

    fn value(&mut self) -> Option<Sum> {
        static NUMBER: Pattern<1> = Pattern::new(r"^\s*(\d+(?:\.\d+)?)");
        static PATH: Pattern<1> = Pattern::new(r"^\s*@([\w.]+(?:-[a-z][\w.]*)*)");
        static CALL: Pattern<1> = Pattern::new(r"^\s*([a-z]*)\(");
        if let Some([number]) = NUMBER.take(&mut self.rest) {
            return number.parse().ok().map(Sum::of);
        }
        if let Some([path]) = PATH.take(&mut self.rest) {
            let value = (self.lookup)(path)?;
            return Some(Sum {
                dice: value.only_dice(),
                number: value.bonus() as f64,
            });
        }
        let [function] = CALL.take(&mut self.rest)?;
        let mut value = self.sum()?;
        while self.skip(',') {
            let pair = (value.as_number()?, self.sum()?.as_number()?);
            value = Sum::of(match function {
                "max" => pair.0.max(pair.1),
                "min" => pair.0.min(pair.1),
                _ => return None,
            });
        }
        self.skip(')').then_some(())?;
        match function {
            "" | "max" | "min" => Some(value),
            "floor" => Some(Sum::of(value.as_number()?.floor())),
            "ceil" => Some(Sum::of(value.as_number()?.ceil())),
            "round" => Some(Sum::of(value.as_number()?.round())),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(formula: &str) -> Option<String> {
        let lookup = |path: &str| match path {
            "mod" => Some(Dice::flat(-1)),
            "scale.rogue.sneak-attack" => "3d6".parse().ok(),
            _ => None,
        };
        evaluate(formula, &lookup).map(|dice| dice.to_string())
    }

    #[test]
    fn a_formula_comes_to_dice() {
        for (formula, dice) in [
            ("", "0"),
            ("1d6[fire] + @mod", "1d6-1"),
            ("+@scale.rogue.sneak-attack - @mod", "3d6+1"),
            ("(ceil(5 / 2))d8 + max(1, @mod) * 2", "3d8+2"),
        ] {
            assert_eq!(value(formula).as_deref(), Some(dice), "{formula}");
        }
    }

    #[test]
    fn what_cannot_be_worked_out_is_not_guessed() {
        for formula in [
            "@other",
            "1d6r1",
            "1d6 * 2",
            "1 / 0",
            "(1",
            "1 +",
            &"(".repeat(9999),
        ] {
            assert_eq!(value(formula), None, "{formula}");
        }
    }
}
