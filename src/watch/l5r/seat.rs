//! L5R's questions on a phone. It gets no TN, severity, odds or advice, since each of those can
//! rest on a foe's figures.

use std::cmp::Reverse;

use super::spending;
use crate::dice::symbols::{Die, Face, shown};
use crate::model::l5r::{
    Adjustment, Aim, Answer, CheckAnswer, CheckShape, Creature, DicePool, Keeping, Kind, L5r,
    PeculiarityKind, Picking, Question, Shape,
};
use crate::view::l5r::has_parry;
use crate::watch::Projection;
use crate::watch::seat::{
    Button, Control, Denial, PhoneForm, Posed, Seated, ShownDie, read_answers,
};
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

/// The dice that an empty answer picks. The rules' own advice rests on the TN.
fn plain_pick(keeping: &Keeping) -> Answer {
    let faces = keeping.faces.iter().zip(1..);
    let mut open: Vec<(&Face, usize)> = faces
        .filter(|(face, _)| can_be_picked(keeping, **face))
        .collect();
    open.sort_by_key(|(face, _)| {
        let symbols = face.symbols();
        Reverse((
            symbols.successes,
            face.explodes(),
            symbols.opportunities,
            Reverse(symbols.strife),
        ))
    });
    if keeping.picking != Picking::Keep {
        open.reverse();
        open.retain(|(face, _)| keeping.picking == Picking::Adversity || !face.has_success());
    }
    let picked = open
        .iter()
        .take(most_picked(keeping))
        .map(|&(_, place)| place);
    Answer::Game(CheckAnswer::Positions(picked.collect()))
}

fn can_be_picked(keeping: &Keeping, face: Face) -> bool {
    match keeping.picking {
        Picking::Keep => keeping.pool.scoring.can_keep(face),
        Picking::Distinction => true,
        Picking::Adversity => face.has_success(),
    }
}

fn most_picked(keeping: &Keeping) -> usize {
    match keeping.picking {
        Picking::Keep => keeping.pool.keep.into(),
        Picking::Distinction | Picking::Adversity => Picking::REROLLS,
    }
}

fn parry(pool: &DicePool) -> Option<Button> {
    let button = Button::new("Shattering Parry", "parry");
    pool.parry
        .is_ok()
        .then(|| button.saying("Reroll all the dice, and damage a weapon"))
}

/// The letters of a face, `ST`, as `success and strife`.
fn in_words(marks: &str) -> String {
    let word = |mark| match mark {
        'S' => Some("success"),
        'E' => Some("explosive success"),
        'O' => Some("opportunity"),
        'T' => Some("strife"),
        _ => None,
    };
    let words: Vec<_> = marks.chars().filter_map(word).collect();
    match words.is_empty() {
        true => "nothing".into(),
        false => words.join(" and "),
    }
}

fn pool_form(title: String, pool: &DicePool) -> PhoneForm {
    if pool.aim == Aim::Hold {
        let buttons = vec![Button::new("Roll for me", "")];
        let dice = format!("Roll {} skill dice, and hold any.", pool.skill_dice);
        return PhoneForm::new(title, Control::Buttons { buttons }).noting(dice);
    }
    let [ring, skill] = [Die::Ring, Die::Skill].map(|die| pool.to_roll(die));
    let other_skill = pool.approach.other_skill.as_ref();
    let name = other_skill.map_or(pool.skill.to_string(), |(name, _)| name.to_string());
    let dice = format!(
        "{name} ({}): roll {ring} ring and {skill} skill dice, and keep {}.",
        pool.ring, pool.keep
    );
    let mut form = PhoneForm::new(title, Control::Symbols).noting(dice);
    let rerolls = [
        (
            PeculiarityKind::Adversity,
            "An adversity rerolls 2 dice that show a success.",
        ),
        (
            PeculiarityKind::Distinction,
            "A distinction rerolls up to 2 dice.",
        ),
    ];
    let rerolls = rerolls
        .into_iter()
        .filter(|&(kind, _)| pool.approach.has(kind));
    form.notes.extend(rerolls.map(|(_, note)| note.into()));
    let held = [&pool.channelled[..], &pool.centered].concat();
    if !held.is_empty() {
        form.notes.push(format!("You hold {}.", shown(&held)));
    }
    form.notes.extend(hazards(pool));

    if pool.seize.is_ok() {
        let seize = Button::new("Seize the Moment", "seize");
        form.extras
            .push(seize.saying("A Void point, for one more ring die to roll and keep"));
    }
    form.extras.extend(parry(pool));
    if pool.adapt.is_ok() {
        form.extras.push(Button::new("Adapted", "adapted"));
    }
    let of_this_ring = pool.peculiarities.iter().filter(|each| {
        each.ring.is_none_or(|ring| ring == pool.ring) && !pool.approach.has(each.kind)
    });
    for each in of_this_ring {
        let applies = format!("This {} applies", each.kind.word());
        form.extras
            .push(Button::new(each.name.title(), &*each.name).saying(applies));
    }
    form
}

/// What kept strife would do, as the character's own state has it.
fn hazards(pool: &DicePool) -> Vec<String> {
    let mut notes = Vec::new();
    if pool.scoring.compromised {
        notes.push("You are Compromised, so you can keep no die that shows strife.".into());
    }
    if let Some(cause) = &pool.hurt_by {
        notes.push(format!("Kept strife is damage too: {cause}."));
    }
    if let Some(least) = pool.backlash_at {
        notes.push(format!("{least} kept strife bring a backlash."));
    }
    notes
}

fn dice_form(title: String, keeping: &Keeping) -> PhoneForm {
    let Keeping {
        pool,
        faces,
        picking,
        ..
    } = keeping;
    let die = |&face: &Face| ShownDie {
        kind: face.die.word(),
        marks: face.marks(),
        can_be_picked: can_be_picked(keeping, face),
    };
    let dice: Vec<_> = faces.iter().map(die).collect();
    let most = most_picked(keeping);
    let can_keep_one = most > 0 && dice.iter().any(|die| die.can_be_picked);
    let (verb, least, note) = match picking {
        Picking::Keep if pool.aim == Aim::Hold => ("Hold", 0, "Tap up to"),
        Picking::Keep => ("Keep", can_keep_one.into(), "Tap up to"),
        Picking::Distinction => ("Reroll", 0, "For your distinction, tap up to"),
        Picking::Adversity => ("Reroll", most, "For your adversity, tap"),
    };
    let is_keeping = *picking == Picking::Keep;
    let mut uses = vec![Button::new(verb, "")];
    uses.extend((is_keeping && pool.channel.is_ok()).then(|| Button::new("Channel", "channel")));
    let control = Control::Dice {
        dice,
        least,
        most,
        uses,
    };
    let mut form = PhoneForm::new(title, control).noting(format!("{note} {most}."));
    if is_keeping {
        if pool.aim != Aim::Hold && faces.iter().any(|face| face.explodes()) {
            form.notes
                .push("An explosion brings one more die, to keep unless it is blank.".into());
        }
        form.notes.extend(hazards(pool));
        form.extras.extend(parry(pool));
    }
    form
}

fn bid_form(title: String, most: u16) -> PhoneForm {
    let bid = |strife: u16| Button::new(strife.to_string(), strife.to_string());
    let choices = (0..=most).map(bid).collect();
    let mut form = PhoneForm::new(title, Control::Pick { count: 1, choices })
        .noting("No other player sees your bid until both are made.");
    form.extras.push(Button::new("Concede", "concede"));
    form
}
