//! L5R's questions on a phone. It gets no TN, severity, odds or advice, since each of those can
//! rest on a foe's figures.

use super::dice::{dice_form, in_words, plain_pick, pool_form};
use super::spending;
use crate::dice::symbols::{Die, Face, shown};
use crate::model::l5r::{
    Adjustment, Aim, Answer, CheckAnswer, CheckShape, Creature, DicePool, Kind, L5r, Question,
    Shape,
};
use crate::view::l5r::has_parry;
use crate::watch::Projection;
use crate::watch::seat::{Button, Control, Denial, PhoneForm, Posed, Seated, read_answers};
use crate::words::{Word, capitalised, listed};

impl Seated for L5r {
    const GMS_CALLS: &[Kind] = &[Kind::Deadliness, Kind::LimbScar, Kind::MortalBlow];

    fn public_name(question: &Question) -> String {
        if let Shape::Game(CheckShape::DicePool(DicePool { skill, ring, .. })) = &question.shape {
            match question.kind {
                Kind::Resist => return format!("{skill} ({ring}) to resist a critical strike"),
                Kind::Check => return format!("{skill} ({ring}) check"),
                Kind::Center => return format!("{skill} dice to hold"),
                Kind::Strike => return format!("Strike with {skill} ({ring})"),
                _ => {}
            }
        }
        let name = match question.kind {
            Kind::Bid => "a bid",
            Kind::Challenge => "whether to accept a challenge",
            Kind::Defend => "whether to defend",
            Kind::Explode => "one more die, for an explosion",
            Kind::FinishingBlow => "a finishing blow",
            Kind::Keep => "dice to keep",
            Kind::KeepExtra => "whether to keep the extra die",
            Kind::ParryWeapon => "what to parry with",
            Kind::Reroll => "dice to reroll",
            Kind::Ring => "a ring",
            Kind::Scar => "a scar",
            Kind::Spend => "how to spend opportunities",
            kind => kind.word(),
        };
        name.into()
    }

    fn phone_form(view: &Projection<Self>, Posed { question, .. }: &Posed<Self>) -> PhoneForm {
        let topic = &question.topic;
        let title = match (question.kind, &question.shape) {
            (Kind::Defend, _) => {
                let no = "Spend a Void point, and suffer a critical strike";
                let control = Control::yes_or_no("The fatigue leaves you Incapacitated", no);
                return PhoneForm::new("Do you defend?", control);
            }
            (Kind::Challenge, _) => {
                let control = Control::yes_or_no("A round of duelling", "You lose glory");
                return PhoneForm::new("Do you accept the challenge?", control);
            }
            (_, Shape::Game(CheckShape::DicePool(pool))) if pool.aim != Aim::Hold => {
                let targets = question.targets.iter().filter_map(|it| view.names.get(it));
                match &*listed(targets, "and") {
                    "" => topic.clone(),
                    targets => format!("{topic}: {targets}"),
                }
            }
            (Kind::Explode, _) => format!("An explosion: one more {topic} die"),
            (Kind::KeepExtra, _) => format!("The extra die shows {}. Keep it?", in_words(topic)),
            (Kind::FinishingBlow, _) => "Do you strike a finishing blow?".into(),
            (Kind::Bid, _) => "Bid strife for initiative".into(),
            (Kind::Ring, _) => format!("{topic}: which ring?"),
            (Kind::Scar, _) => "Which scar?".into(),
            _ => capitalised(&Self::public_name(question)),
        };
        let form = PhoneForm::of(title, question, |title, shape| match shape {
            CheckShape::DicePool(pool) => pool_form(title, pool),
            CheckShape::Keep(keeping) => dice_form(title, keeping),
            CheckShape::Spend(menu) => spending::form(view, menu),
            CheckShape::Bid { most } => bid_form(title, *most),
            CheckShape::Finish(attacks) => {
                let mut choices: Vec<_> = attacks.iter().map(Button::of).collect();
                choices.push(Button::new("No", "no"));
                PhoneForm::new(title, Control::Pick { count: 1, choices })
            }
        });
        match question.kind {
            Kind::Scar => form.noting("Each is an adversity of the ring that resisted."),
            _ => form,
        }
    }

    fn is_a_players_answer(_: Kind, answer: &Answer) -> bool {
        !matches!(
            answer,
            Answer::Game(CheckAnswer::Adjust(
                Adjustment::Tn(_) | Adjustment::Severity(_) | Adjustment::Ring(_)
            ))
        )
    }

    fn read_from_seat(
        view: &Projection<Self>,
        question: &Question,
        text: &str,
    ) -> Result<Vec<Answer>, Denial> {
        match &question.shape {
            Shape::Game(CheckShape::Spend(menu)) => spending::read(view, question, menu, text),
            shape => {
                let answers = read_answers(question, text)?;
                match (&answers[..], shape) {
                    ([Answer::Default], Shape::Game(CheckShape::Keep(keeping))) => {
                        Ok(vec![plain_pick(keeping)])
                    }
                    ([Answer::Default], Shape::YesNo { .. }) => Ok(vec![Answer::Yes]),
                    _ => Ok(answers),
                }
            }
        }
    }

    fn rolled(shape: &CheckShape, answers: &[Answer], faces: &[u16]) -> Option<String> {
        let (CheckShape::DicePool(pool), [Answer::Default]) = (shape, answers) else {
            return None;
        };
        let of_kind = |&die: &Die| std::iter::repeat_n(die, pool.to_roll(die).into());
        let dice = Die::ALL.iter().flat_map(of_kind).zip(faces);
        let faces: Vec<_> = dice.map(|(die, &number)| Face { die, number }).collect();
        Some(shown(&faces))
    }

    fn other_pools(creature: &Creature) -> Vec<String> {
        let sheet = &creature.sheet;
        let most = sheet.most_void_points();
        let mut pools = vec![format!("Void points {}/{most}", sheet.void_points)];
        pools.extend(has_parry(creature).then(|| "Shattering Parry unspent".into()));
        pools
    }
}

fn bid_form(title: String, most: u16) -> PhoneForm {
    let bid = |strife: u16| Button::new(strife.to_string(), strife.to_string());
    let choices = (0..=most).map(bid).collect();
    let mut form = PhoneForm::new(title, Control::Pick { count: 1, choices })
        .noting("No other player sees your bid until both are made.");
    form.extras.push(Button::new("Concede", "concede"));
    form
}
