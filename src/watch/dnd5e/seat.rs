//! 5e's questions on a phone. It is told what to roll, but not against what, nor why.

use std::cmp::Reverse;

use super::meanings;
use crate::command::Context;
use crate::dice::{Dice, Mode};
use crate::model::dnd5e::{
    Ability, Answer, Creature, D20Answer, D20Test, Dnd5e, Kind, Question, Shape,
};
use crate::watch::Projection;
use crate::watch::seat::{
    Button, Control, Denial, Explained, PhoneForm, Posed, Seated, read_answers, rolled_again,
};
use crate::words::{Word, capitalised, listed};

impl Seated for Dnd5e {
    const GMS_CALLS: &[Kind] = &[];

    fn public_name(question: &Question) -> String {
        match (question.kind, &question.shape) {
            (Kind::ResolveSave, _) => "Resolve save".into(),
            (Kind::ResolveTable, Shape::Die { sides }) => format!("d{sides} on the Resolve table"),
            (Kind::Concentration, _) => "CON save to keep concentration".into(),
            (Kind::LastStand, _) => "a last stand".into(),
            (Kind::Indomitable, _) => "Resolve results".into(),
            (kind @ (Kind::Save | Kind::Check), Shape::Game(test)) if test.ability.is_some() => {
                let abilities = ways(test).iter().filter_map(|way| way.ability);
                let abilities = listed(abilities.map(|ability| ability.to_string()), "or");
                format!("{abilities} {}", kind.word())
            }
            _ => question.kind_in_words(),
        }
    }

    fn phone_form(view: &Projection<Self>, posed: &Posed<Self>) -> PhoneForm {
        let question = &posed.question;
        let topic = &question.topic;
        let target = posed
            .asked_by
            .origin
            .attack
            .filter(|attack| attack.by == question.who);
        let target = target.and_then(|attack| view.names.get(&attack.target));
        let on_target = target.map(|name| format!(" on {name}")).unwrap_or_default();
        let title = match question.kind {
            Kind::LastStand => {
                let yes = "1 HP, and a roll on the Resolve table. Once per Long Rest";
                let control = Control::yes_or_no(yes, format!("You are {topic}"));
                return PhoneForm::new("You are at 0 HP. Make a last stand?", control);
            }
            Kind::ResolveTable => "the Resolve table".into(),
            Kind::Attack => format!("attack{on_target}"),
            Kind::Damage => format!("{topic} damage{on_target}"),
            Kind::Indomitable => "pick your Resolve results".into(),
            Kind::LegendaryResistance => format!("the save fails. Use {topic}?"),
            Kind::Recharge => format!("recharge {topic}"),
            Kind::Choice => format!("{topic}: which?"),
            Kind::Die if topic.is_empty() => "a roll".into(),
            _ if matches!(question.shape, Shape::Number { .. }) => format!("what is your {topic}?"),
            _ if topic.is_empty() => Self::public_name(question),
            _ => topic.clone(),
        };
        let title = capitalised(title.trim_start());
        PhoneForm::of(title, question, |title, test| {
            d20_form(title, question.kind, test)
        })
    }

    fn is_a_players_answer(kind: Kind, answer: &Answer) -> bool {
        match answer {
            Answer::Game(D20Answer::Fail) => kind == Kind::Save,
            Answer::Game(D20Answer::Pass | D20Answer::Critical | D20Answer::Bonus(..)) => false,
            _ => true,
        }
    }

    /// With no ability named, the rules would take the likeliest to pass this DC.
    fn read_from_seat(
        _: &Projection<Self>,
        question: &Question,
        text: &str,
    ) -> Result<Vec<Answer>, Denial> {
        let answers = read_answers(question, text)?;
        let (Shape::Game(test), Some(first)) = (&question.shape, answers.first()) else {
            return Ok(answers);
        };
        match (first, best_first(test).first().and_then(|way| way.ability)) {
            (Answer::Game(D20Answer::Ability(_)), _) | (_, None) => Ok(answers),
            (Answer::Default, Some(best)) => read_answers(question, &format!("{best} roll")),
            (_, Some(best)) => read_answers(question, &format!("{best} {text}")),
        }
    }

    fn implied(context: Context<Self>, creature: &Creature) -> Vec<Explained> {
        meanings::of_being_down(context, creature)
    }

    fn rolled(test: &D20Test, answers: &[Answer], faces: &[u16]) -> Option<String> {
        let is_named = |way: &&D20Test| {
            let ability = way.ability.map(D20Answer::Ability).map(Answer::Game);
            ability.is_some_and(|ability| answers.contains(&ability))
        };
        let test = test.choices.iter().find(is_named).unwrap_or(test);
        let (d20s, others) = match answers.last()? {
            Answer::Default => {
                faces.split_at_checked(if test.mode == Mode::Plain { 1 } else { 2 })?
            }
            Answer::Face(face) => (std::slice::from_ref(face), faces),
            _ => return None,
        };
        let kept = match test.mode {
            Mode::Advantage => d20s.iter().max()?,
            _ => d20s.iter().min()?,
        };
        let (_, added) = rolled_again(&test.added, others)?;
        let total = i64::from(*kept) + added;
        let d20s = listed(d20s.iter().map(u16::to_string), "and");
        Some(format!("{total} (d20: {d20s})"))
    }
}

/// In the order of the abilities, since which is likeliest to pass depends on the DC.
fn ways(test: &D20Test) -> &[D20Test] {
    match test.choices.is_empty() {
        true => std::slice::from_ref(test),
        false => &test.choices,
    }
}

/// `d20 +3 +1d4, with advantage`.
fn dice_of(test: &D20Test) -> String {
    let mut words = String::from("d20");
    if test.added != Dice::default() {
        words += &format!(" {}", test.added.signed());
    }
    if test.mode != Mode::Plain {
        words += &format!(", with {}", test.mode.word());
    }
    words
}

fn d20_form(title: String, kind: Kind, test: &D20Test) -> PhoneForm {
    let mut form = if test.choices.is_empty() {
        let typed = if kind == Kind::DeathSave {
            "The d20 alone"
        } else {
            "Total"
        };
        PhoneForm::new(title, Control::roll(typed)).noting(format!("Roll {}.", dice_of(test)))
    } else {
        let button = |way: &D20Test| {
            let ability = way.ability?;
            Some(Button::new(ability.to_string(), ability.word()).saying(dice_of(way)))
        };
        let ways = best_first(test).into_iter().filter_map(button).collect();
        let typed = "Total".into();
        PhoneForm::new(
            title,
            Control::Roll {
                typed,
                ways,
                range: None,
            },
        )
    };
    form.extras = match kind {
        Kind::Attack => vec![
            Button::new("Natural 20", "nat 20"),
            Button::new("Natural 1", "nat 1"),
        ],
        Kind::Save => vec![Button::new("Fail on purpose", "fail")],
        _ => Vec::new(),
    };
    form
}

/// The abilities to choose from. The phone starts on the first, which of equals is the usual WIS.
fn best_first(test: &D20Test) -> Vec<&D20Test> {
    let mut ways = Vec::from_iter(&test.choices);
    ways.sort_by_key(|way| Reverse((merit(way), way.ability == Some(Ability::Wis))));
    ways
}

/// About what it adds to the die, whatever the DC.
fn merit(test: &D20Test) -> i64 {
    // The better of two d20s averages 13.8, against 10.5 for one.
    const OF_A_SECOND_DIE: i64 = 3;
    let of_mode = match test.mode {
        _ if test.fails.is_some() => return i64::MIN,
        Mode::Advantage => OF_A_SECOND_DIE,
        Mode::Disadvantage => -OF_A_SECOND_DIE,
        Mode::Plain => 0,
    };
    test.added.average() + of_mode
}
