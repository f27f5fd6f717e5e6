//! The dice of a check on a phone: those to roll, and those to pick from.

use std::cmp::Reverse;

use crate::dice::symbols::{Die, Face, shown};
use crate::model::l5r::{Aim, Answer, CheckAnswer, DicePool, Keeping, PeculiarityKind, Picking};
use crate::watch::seat::{Button, Control, PhoneForm, ShownDie};
use crate::words::{Word, without_repeats};

/// The dice that an empty answer picks. The rules' own advice rests on the TN.
pub(super) fn plain_pick(keeping: &Keeping) -> Answer {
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
pub(super) fn in_words(marks: &str) -> String {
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

pub(super) fn pool_form(title: String, pool: &DicePool) -> PhoneForm {
    if pool.aim == Aim::Hold {
        let all = without_repeats(Die::Skill.faces().map(Face::marks).collect());
        let with_symbols = all.into_iter().filter(|marks| !marks.is_empty());
        let faces = with_symbols
            .map(|marks| Button::new(in_words(marks), marks))
            .collect();
        let most = pool.skill_dice;
        let dice = format!("Roll {most} skill dice, and hold any.");
        return PhoneForm::new(title, Control::Faces { faces, most }).noting(dice);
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

pub(super) fn dice_form(title: String, keeping: &Keeping) -> PhoneForm {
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
        form.notes.extend(
            pool.has_held_dice()
                .then(|| "The dice that you held are among these.".into()),
        );
        form.notes.extend(hazards(pool));
        form.extras.extend(parry(pool));
    }
    form
}
