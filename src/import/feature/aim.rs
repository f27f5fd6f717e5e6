//! Whom an action reaches: `each creature in a 60 ft cone that isn't an undead`.

use super::clause::{is_any_of, kinds};
use crate::import::cursor::Cursor;
use crate::import::pattern::Pattern;
use crate::import::prose::{count, term};
use crate::model::dnd5e::{CreatureType, Predicate, Targets, wording};
use crate::words::{Slug, Text};

#[derive(Default)]
pub struct Aim {
    /// `None` until a phrase has counted them.
    is_one: Option<bool>,
    /// `60-ft cone`.
    shape: Option<String>,
    /// `within 30 ft`.
    place: Option<String>,
    /// `loose objects too`.
    choice: Option<&'static str>,
    must_be_seen: bool,
    must_be_aware: bool,
    /// `those who see it`. Darkness or distance may rule out more than a condition does.
    must_sense: Option<String>,
    /// What each target must be.
    pub affects: Vec<Predicate>,
}

impl Aim {
    /// As far as the words are known.
    pub fn read(cursor: &mut Cursor) -> Option<Self> {
        let mut aim = cursor.attempt(Self::read_noun)?;
        while aim.read_place(cursor) || cursor.attempt(|it| aim.read_limit(it)).is_some() {}
        Some(aim)
    }

    /// `None` unless all is known up to a full stop, a reach, a range or the end.
    pub fn read_to_a_stop(cursor: &mut Cursor) -> Option<Self> {
        static STOP: Pattern = Pattern::new(r"^,? *(?:$|\.|reach|range)");
        Self::read(cursor).filter(|_| cursor.sees(&STOP))
    }

    /// Takes in a later phrase about the same targets.
    pub fn add(&mut self, later: Self) {
        self.is_one = self.is_one.or(later.is_one);
        self.shape = self.shape.take().or(later.shape);
        self.place = later.place.or(self.place.take());
        self.choice = self.choice.or(later.choice);
        self.must_be_seen |= later.must_be_seen;
        self.must_be_aware |= later.must_be_aware;
        self.must_sense = self.must_sense.take().or(later.must_sense);
        self.affects.extend(later.affects);
    }

    /// For words that are left to the GM, whose area is still worth showing.
    pub fn note_any_shape(&mut self, words: &str) {
        static SHAPE: Pattern<2> = Pattern::new(r"(\d+) ft<breadth>?[- ](<shape>)");
        let shape = SHAPE.groups(words);
        let shape = shape.map(|[feet, shape]| format!("{feet}-ft {shape}"));
        self.shape = self.shape.take().or(shape);
    }

    pub fn of_one(self) -> Self {
        Self {
            is_one: Some(true),
            ..self
        }
    }

    pub fn targets(&self) -> Targets {
        match (self.is_one, &self.shape) {
            (Some(true), None) => Targets::One,
            _ => Targets::Any,
        }
    }

    /// `60-ft cone`, or `one within 30 ft`.
    pub fn area(&self) -> Text {
        let who = match self.targets() {
            Targets::One => "one",
            _ => "each",
        };
        let reach = match (&self.shape, &self.place) {
            (Some(shape), Some(place)) => format!("{shape} {place}"),
            (Some(shape), None) => shape.clone(),
            (None, Some(place)) => format!("{who} {place}"),
            (None, None) => String::new(),
        };
        let mut parts = vec![reach];
        parts.extend(self.must_be_seen.then(|| "in its sight".into()));
        parts.extend(self.must_be_aware.then(|| "aware of it".into()));
        parts.extend(self.must_sense.clone());
        parts.extend(self.choice.map(String::from));
        wording::joined(parts).into()
    }

    /// `one Large or smaller prone creature`.
    fn read_noun(cursor: &mut Cursor) -> Option<Self> {
        static NOUN: Pattern<7> = Pattern::new(concat!(
            "^(?:(one or more|each of those|each|every|any|all|one|an?|the|that|this) )?(?:other )?",
            "(?:(<size>) or smaller )?(?:(<condition>|willing|living|hostile) )?(?:non-(<kind>) )?",
            "(?:(creature|target|attacker|enemy|enemies)s?|(<kind>(?: (?:and|or) <kind>)?)(?: creature)?s?)",
            "( and each object that isn't being worn or carried)?",
        ));
        let [number, size, state, spared, noun, kind, objects] = cursor.take(&NOUN)?;
        let mut affects = Vec::from_iter(term(size).map(Predicate::UpTo));
        match state {
            "" | "willing" | "hostile" => {}
            "living" => affects.push(Predicate::Type(vec![CreatureType::Undead]).negated()),
            condition => affects.push(Predicate::Is(Slug::new(condition))),
        }
        affects.extend(kinds(spared).map(Predicate::negated));
        affects.extend(kinds(kind));
        let is_an_enemy = noun.starts_with("enem") || state == "hostile";
        affects.extend(is_an_enemy.then_some(Predicate::Opposed));
        let mut aim = Self {
            is_one: match number {
                "one" => Some(true),
                "a" | "an" | "the" | "that" | "this" => None,
                _ => Some(false),
            },
            choice: (!objects.is_empty()).then_some("loose objects too"),
            affects,
            ..Self::default()
        };
        if state == "willing" {
            aim.read_after_willing(cursor);
        }
        Some(aim)
    }

    /// `one willing creature, or a creature that is grappled by the leech or restrained`.
    fn read_after_willing(&mut self, cursor: &mut Cursor) {
        static OR: Pattern<2> = Pattern::new(concat!(
            "^,? or a creature that is (?:(<condition>) by <itself>, )?",
            "(<condition>(?:,? (?:or )?<condition>)*)",
        ));
        let mut options = Vec::new();
        if let Some([from_it, others]) = cursor.take(&OR) {
            options.extend((!from_it.is_empty()).then(|| Predicate::From(Slug::new(from_it))));
            options.extend(is_any_of(others));
        }
        options.push(Predicate::Said(Slug::new("willing")));
        self.affects.push(Predicate::any(options));
    }

    /// Takes one phrase that only a map could check.
    pub fn read_place(&mut self, cursor: &mut Cursor) -> bool {
        static SHAPE: Pattern<5> = Pattern::new(concat!(
            r"^ (?:(?:in|within) )?an? (\d+ ft[- ]wide,? )?(\d+) ft(<breadth>)?[- ](<shape>)",
            r"( that is \d+ ft wide)?",
        ));
        static LINE: Pattern<2> = Pattern::new(
            r"^ (?:in )?a line (?:of [a-z]+ )?(?:that is )?(\d+) ft long and (\d+ ft wide)",
        );
        static WITHIN: Pattern<1> = Pattern::new(r"^ (?:that is )?within (\d+) ft");
        static IN_SPACE: Pattern = Pattern::new("^ in (?:its|<itself>'s) (?:destination )?space");
        static OF_ITS_CHOICE: Pattern = Pattern::new("^ of (?:its|<itself>'?s) choice");
        static FROM: Pattern = Pattern::new("^ (?:originating from|centered on|other than) ");
        static PLAIN: Pattern = Pattern::new(concat!(
            "^ (?:(?:originating from|centered on|at) (?:a|that) point|there|inside it",
            "|(?:in|within) (?:that |the |this )?(?:area|<shape>))",
        ));
        static SEEN: Pattern = Pattern::new("^ (?:that )?(?:it|they|<itself>) can see");
        if let Some([before, feet, between, shape, after]) = cursor.take(&SHAPE) {
            self.shape = Some(shape_of(feet, shape, &[before, between, after].concat()));
        } else if let Some([feet, width]) = cursor.take(&LINE) {
            self.shape = Some(shape_of(feet, "line", width));
        } else if cursor.skip_words(" and aware of it") {
            self.must_be_aware = true;
            self.affects.push(is_aware());
        } else if let Some([feet]) = cursor.take(&WITHIN) {
            match cursor.skip_words(" of that point") {
                true => self.shape = Some(format!("{feet}-ft radius")),
                false => self.place = Some(format!("within {feet} ft")),
            }
            cursor.attempt(|ahead| ahead.expect(" of ").and_then(|()| ahead.expect_itself()));
        } else if cursor.skip(&IN_SPACE) {
            self.place = Some("in its space".into());
        } else if cursor.skip(&SEEN) {
            self.must_be_seen = true;
        } else if cursor.skip(&OF_ITS_CHOICE) {
            self.choice = Some("of its choice");
        } else {
            let from_itself = |ahead: &mut Cursor| ahead.take(&FROM).and(ahead.expect_itself());
            return cursor.skip(&PLAIN) || cursor.attempt(from_itself).is_some();
        }
        true
    }

    /// Takes one phrase that says what a target must be.
    fn read_limit(&mut self, cursor: &mut Cursor) -> Option<()> {
        static IS_NOT: Pattern<1> = Pattern::new(
            "^ (?:(?:and )?(?:that )?(?:isn't|is not)|other than) an? (<kind>(?: or (?:an? )?<kind>)*)",
        );
        static SPARED: Pattern<1> = Pattern::new(r"^ \((<kind>)s? succeed automatically\)");
        static HELD: Pattern<2> =
            Pattern::new("^ (?:that is )?(not )?(<condition>(?: or <condition>)?) by ");
        static OR_IS: Pattern<1> = Pattern::new("^,? ((?:<condition>, )*or <condition>)");
        static HAS: Pattern<2> = Pattern::new(concat!(
            "^ (that is willing or )?that (?:has the|is) ",
            "(<condition>(?:,? (?:or )?<condition>)*)(?: condition)?",
        ));
        static GRAPPLING: Pattern = Pattern::new("^ (?:that )?it is grappling");
        static SENSES: Pattern<1> = Pattern::new(
            "^ (?:that|who|and) can (see or hear|see|hear) (?:its [a-z]+|the magical [a-z]+)?",
        );
        static ROOM: Pattern<1> = Pattern::new(
            r"^ \((?:it|<itself>) can have (?:only|up to) (<count>) creatures? swallowed at a time\)",
        );
        let kind = cursor.take(&IS_NOT).or_else(|| cursor.take(&SPARED));
        let limit = if let Some([kind]) = kind {
            kinds(kind)?.negated()
        } else if let Some([not, conditions]) = cursor.take(&HELD) {
            cursor.expect_itself()?;
            let from_it = conditions.split(" or ").map(Slug::new).map(Predicate::From);
            let mut options: Vec<_> = from_it.collect();
            if let Some([others]) = cursor.take(&OR_IS) {
                options.extend(is_any_of(others));
            }
            let held = Predicate::any(options);
            if not.is_empty() { held } else { held.negated() }
        } else if let Some([willing, conditions]) = cursor.take(&HAS) {
            let mut options = is_any_of(conditions);
            options.extend((!willing.is_empty()).then(|| Predicate::Said(Slug::new("willing"))));
            Predicate::any(options)
        } else if cursor.skip(&GRAPPLING) {
            Predicate::From(Slug::new("grappled"))
        } else if cursor.skip_words(" that has 0 hit points") {
            Predicate::AtZero
        } else if let Some([sense]) = cursor.take(&SENSES) {
            cursor.attempt(Cursor::expect_itself);
            self.affects.extend(is_able_to(sense));
            self.must_sense = Some(format!("those who {sense} it"));
            return Some(());
        } else {
            let [most] = cursor.take(&ROOM)?;
            has_room_for("swallowed", count(most)?)
        };
        self.affects.push(limit);
        Some(())
    }
}

/// `senses` is `see`, `hear` or `see or hear`.
pub fn is_able_to(senses: &str) -> [Predicate; 2] {
    let has = |sense| {
        let lack = if sense == "see" {
            "blinded"
        } else {
            "deafened"
        };
        Predicate::Is(Slug::new(lack)).negated()
    };
    [
        Predicate::any(senses.split(" or ").map(has).collect()),
        is_aware(),
    ]
}

fn is_aware() -> Predicate {
    Predicate::Is(Slug::new("unconscious")).negated()
}

/// `120-ft line (10 ft wide)`. Most lines are 5 ft wide, so that goes unsaid.
fn shape_of(feet: &str, shape: &str, other_measure: &str) -> String {
    static MEASURE: Pattern<2> = Pattern::new(r"(\d+) ft[- ]?(wide|high|tall)");
    match MEASURE.groups(other_measure) {
        None | Some(["5", "wide"]) => format!("{feet}-ft {shape}"),
        Some([more, way]) => format!("{feet}-ft {shape} ({more} ft {way})"),
    }
}

/// For `affects`: the user keeps fewer than `most` others in that condition.
pub fn has_room_for(condition: &str, most: u8) -> Predicate {
    Predicate::Holds(Slug::new(condition), most)
        .of_other()
        .negated()
}
